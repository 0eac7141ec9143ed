package dev.crib.scenario;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.base.text.Json;
import dev.crib.rig.Home;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecallTest extends Scenario {
    private static final List<String> UNRELATED = List.of(
            "please continue",
            "looks good to me",
            "no, undo that last bit",
            "write a django migration for the orders table",
            "what do you think?",
            "好的，继续",
            "帮我写一个排序算法");

    @BeforeEach
    void leaveItAllToRecall() {
        crib("config", "set", "briefing.tokens", "0");
    }

    private void fill(int count) {
        var random = new Random(1);
        List<String> words = List.of(
                "parser queue cache header retry socket schema index buffer worker locale widget ledger sensor upload table order good last think write"
                        .split(" "));
        for (int i = 0; i < count; i++) {
            Home.write(
                    home.store().resolve("memory/global/notes/n" + i + ".md"),
                    random.ints(12, 0, words.size())
                            .mapToObj(word -> words.get(word) + (word < 15 ? random.nextInt(40) : ""))
                            .collect(joining(" ")));
        }
        home.settle();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3000})
    void itSpeaksOnEvidenceAndIsOtherwiseSilentWhateverTheStoresSize(int others) {
        String webhooks = save("Stripe webhooks must be verified against the raw request body");
        String deploy = save("--keywords", "staging", "Ask Priya before any rollout");
        String chinese = save("部署生产环境之前必须备份数据库");
        fill(others);
        assertThat(home.started(shop).prompt("the stripe webhook signature fails"))
                .contains(webhooks, "raw request body")
                .doesNotContain(deploy);
        assertThat(home.started(shop).prompt("now put the new checkout flow on staging and tell me when it is up"))
                .contains(deploy);
        assertThat(home.started(shop).prompt("我要部署到生产环境了")).contains(chinese);
        Session session = home.started(shop);
        assertThat(UNRELATED)
                .allSatisfy(prompt -> assertThat(session.prompt(prompt)).isEmpty());
    }

    @Test
    void aSessionIsRecalledByThePassageThatMatters() {
        Session past = home.converse(
                shop,
                "Look into the nightly job",
                "It runs at two. ".repeat(150)
                        + "\nThe invoice export deadlocks because the ledger lock is taken twice.\n"
                        + "Nothing else is wrong. ".repeat(150));
        home.settle();
        assertThat(home.started(shop).prompt("why did the invoice export deadlock on the ledger"))
                .contains(past.id.substring(0, 8), "lock is taken twice")
                .hasSizeLessThanOrEqualTo(1200);
        assertThat(past.prompt("why did the invoice export deadlock on the ledger"))
                .isEmpty();
    }

    @Test
    void nothingIsSaidTwiceInOneContext() {
        IntStream.range(0, 4)
                .forEach(i -> save(
                        "--title",
                        "Stripe webhooks " + i,
                        "Stripe webhooks are retried. " + ("Detail " + i + " follows. ").repeat(40)));
        Session session = home.started(shop);
        String first = session.prompt("are stripe webhooks retried");
        assertThat(first.lines().filter(line -> line.startsWith("- ["))).hasSize(3);
        assertThat(first).hasSizeLessThanOrEqualTo(1200);
        assertThat(session.prompt("are stripe webhooks retried") + session.prompt("are stripe webhooks retried"))
                .isEmpty();
        session.start("compact");
        assertThat(session.prompt("are stripe webhooks retried")).isEqualTo(first);
        assertThat(crib("stats").out()).contains("2 injections", "UserPromptSubmit", "% of the prompt", "stripe");
    }

    @Test
    void machineTextAndDoubtedNotesRecallNothing() {
        String id = save("Stripe webhooks are retried");
        assertThat(home.started(shop).prompt("<task-notification>stripe webhooks retried</task-notification>"))
                .isEmpty();
        crib("weaken", id);
        crib("weaken", id);
        assertThat(home.started(shop).prompt("are stripe webhooks retried")).isEmpty();
    }

    @Test
    void aSubagentGetsTheRulesThatApplyToIt() {
        save("--kind", "rule", "Never add dependencies without asking");
        save("The mascot is an otter");
        Home.write(
                home.store().resolve("memory/global/review.md"),
                "---\nkind: rule\nagents: reviewer\n---\nQuote the line number");
        home.settle();
        Session session = home.started(shop);
        assertThat(session.hook(
                                "SubagentStart",
                                Json.object().put("agent_id", "a").put("agent_type", "Explore"))
                        .context())
                .contains("Never add dependencies")
                .doesNotContain("otter", "line number");
        assertThat(session.hook(
                                "SubagentStart",
                                Json.object().put("agent_id", "b").put("agent_type", "reviewer"))
                        .context())
                .contains("Never add dependencies", "line number");
    }
}
