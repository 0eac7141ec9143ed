package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.rig.Home;
import dev.crib.rig.Run;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RulesTest extends Scenario {

    private String rule(String... arguments) {
        return home.run(
                        shop,
                        Map.of(),
                        "",
                        Stream.concat(Stream.of("rules", "add", "--json"), Stream.of(arguments))
                                .toArray(String[]::new))
                .json()
                .path("id")
                .asText();
    }

    @Test
    void aRuleBecomesAGuardThatOnlyLiftingEnds() {
        String id = rule("Install with pnpm, never npm");
        crib("rules", "miss", id, id);
        assertThat(home.json("rules").path("proposed")).isEmpty();
        assertThat(crib("rules", "miss", id).out()).contains("3 times", "crib rules enforce " + id);
        Session session = home.started(shop);
        assertThat(Stream.of("crib rules enforce " + id + " --pattern x", "crib rules lift " + id))
                .allSatisfy(command ->
                        assertThat(session.beforeCommand(command).decision()).isEqualTo("ask"));
        assertThat(home.attempt("rules", "enforce", id, "--pattern", "(?=npm").failure(1))
                .contains("not a regular expression");
        crib("rules", "enforce", id, "--pattern", "\\bnpm (i|install)\\b", "--action", "deny");
        save("--id", id, "Anything goes");
        crib("forget", id);
        assertThat(session.beforeCommand("cd web && CI=1 npm install x").out())
                .contains("\"deny\"", "Install with pnpm, never npm");
        assertThat(Stream.of("pnpm install", "git commit -m 'drop npm install'", "echo npm install"))
                .allSatisfy(command ->
                        assertThat(session.beforeCommand(command).decision()).isEmpty());
        assertThat(home.started(home.repository("blog", ""))
                        .beforeCommand("npm install")
                        .out())
                .isEmpty();
        crib("rules", "lift", id);
        assertThat(session.beforeCommand("npm install").decision()).isEmpty();
    }

    @Test
    void aGuardCanWatchWhatIsWrittenAndMerelyWarn() {
        crib(
                "rules",
                "enforce",
                rule("No console.log in source"),
                "--tool",
                "edit",
                "--pattern",
                "/src/",
                "--content",
                "console\\.log",
                "--action",
                "warn");
        Session session = home.started(shop);
        BiFunction<String, String, Run> write = (file, text) -> session.hook(
                "PreToolUse",
                Session.tool(
                        "Write", Json.object().put("file_path", shop + file).put("content", text)));
        assertThat(write.apply("/src/a.js", "console.log(1)").out())
                .contains("No console.log in source")
                .doesNotContain("permissionDecision");
        assertThat(write.apply("/src/a.js", "log(1)").out()
                        + write.apply("/test/a.js", "console.log(1)").out())
                .isEmpty();
    }

    @Test
    void aRuleForAFileIsShownBeforeTheWork() {
        crib("config", "set", "briefing.tokens", "0");
        rule("--files", "db/**/*.sql", "Never edit a migration that has shipped");
        assertThat(home.started(shop).prompt("tweak db/old/001.sql")).contains("has shipped");
        Session session = home.started(shop);
        Function<String, String> read = file -> session.hook(
                        "PostToolUse", Session.tool("Read", Json.object().put("file_path", shop + file)))
                .context();
        assertThat(List.of(read.apply("/src/a.sql"), read.apply("/db/001.sql"), read.apply("/db/002.sql")))
                .extracting(told -> told.contains("has shipped"))
                .containsExactly(false, true, false);
    }

    @Test
    void theUsersEditsToWhatClaudeWroteAreSupplied() {
        Path file = Home.write(shop.resolve("a.js"), "var a = 1\n");
        home.started(shop)
                .hook("PostToolUse", Session.tool("Write", Json.object().put("file_path", file.toString())));
        await().until(() -> !Io.files(home.store().resolve("state/written")).isEmpty());
        assertThat(crib("rules", "diff").out()).startsWith("Nothing");
        Home.write(file, "const a = 1\n");
        assertThat(crib("rules", "diff").out()).contains("-var a = 1", "+const a = 1");
    }

    @Test
    void theWeeksReviewProposesWithoutRemoving() {
        String rule = rule("Install with pnpm, never npm");
        crib("rules", "miss", rule, rule, rule);
        String covered = save("We install with pnpm and not npm");
        Home.write(
                home.store()
                        .resolve("memory/projects")
                        .resolve(home.json("status").path("project").asText())
                        .resolve("notes/old.md"),
                "---\nid: old\ncreated: 2015-01-01\n---\nThe osprey host is slow");
        for (int day : List.of(9, 3, 2, 1))
            home.session(shop)
                    .at(Instant.now().minus(Duration.ofDays(day)))
                    .typed("Polish the checkout page")
                    .ran("pnpm lint", "")
                    .ran("pnpm test", "")
                    .said("The page is polished now.");
        crib("backfill");
        assertThat(home.json("rules").path("candidates")).isEmpty();
        int notes = listed().size();
        assertThat(crib("reflect").out())
                .containsSubsequence(
                        "sessions: 3",
                        "Repeat offenders",
                        rule,
                        "Covered by a rule",
                        covered,
                        "Proposed for removal",
                        "osprey");
        assertThat(listed()).hasSize(notes + 1);
    }

    @Test
    void theDiaryComesFromTheDaysRecordsAndKeepsEarlierThoughts() {
        home.converse(shop, "Make the checkout retry on timeouts", "Checkout now retries three times.");
        crib("diary", "Slow morning");
        assertThat(crib("diary", "Better afternoon").out())
                .contains("Checkout now retries", "Slow morning", "Better afternoon");
        assertThat(listed("--kind", "diary")).hasSize(1);
    }
}
