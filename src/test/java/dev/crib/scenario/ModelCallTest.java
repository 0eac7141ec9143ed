package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.rig.Home;
import dev.crib.rig.OnBinary;
import dev.crib.rig.Packs;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelCallTest extends Scenario {

    /** It keeps each pack, and cites the first of the person's lines. */
    private static final String MODEL = """
            pack=$(mktemp ~/pack-XXXXXX); cat > "$pack"
            record=$(sed -n 's/^\\[\\(.*\\)\\] User: .*/\\1/p' "$pack" | head -1)
            echo '{"notes": [{"kind": "rule", "text": "Install with pnpm", "records": ["'$record'"]}]}'
            """;

    private void useModel(String script) {
        crib("config", "set", "reflect.command", "sh " + Home.write(home.root.resolve("model.sh"), script));
    }

    private long calls() {
        return Io.names(home.folder).stream()
                .filter(name -> name.startsWith("pack-"))
                .count();
    }

    private JsonNode lastRun() {
        return home.json("status").at("/reflection/last");
    }

    private static void needsService() {
        assumeTrue(Home.WITH_SERVICE || !Home.BINARY.isEmpty());
    }

    private void assertCallsStayAt(long number) {
        await().during(Duration.ofSeconds(2)).until(() -> calls() == number);
    }

    private String toldThePerson() {
        return home.session(shop)
                .hook("SessionStart", Json.object().put("source", "startup"))
                .json()
                .path("systemMessage")
                .asText();
    }

    @Test
    void withoutAYesNoModelIsCalled() {
        needsService();
        useModel(MODEL);
        home.variables.put("CRIB_REFLECT_AUTO", "on");
        crib("install");
        home.converse(shop, "We use pnpm", "Understood.");
        crib("reflect");
        crib("reflect", "--run", "--dry-run");
        assertCallsStayAt(0);
    }

    @Test
    void withOneTheServiceReadsEndedSessionsAndTellsThePersonOnce() {
        needsService();
        useModel(MODEL);
        crib("config", "set", "reflect.auto", "on");
        home.started(shop).turn("Still at work on the kestrel", "Yes.");
        home.converse(shop, "We use pnpm", "Understood.");
        await().until(() -> !Io.list(home.store().resolve("local/news")).isEmpty());
        String id = listed("--kind", "rule").getFirst().path("id").asText();
        assertThat(toldThePerson())
                .isEqualTo("Crib: Learned in shop: \"Install with pnpm\" (" + id
                        + "). `crib reflect --undo` takes that back.");
        assertThat(toldThePerson()).isEmpty();
        assertCallsStayAt(1);
        assertThat(new Packs(home, shop).records("kestrel")).hasSize(1);
    }

    @Test
    void theServiceStopsAtTheDailyCapAndWhilePaused() {
        needsService();
        useModel(MODEL);
        crib("config", "set", "reflect.daily-tokens", "1700");
        crib("config", "set", "reflect.auto", "on");
        home.converse(shop, "We use pnpm", "Understood.");
        await().until(() -> lastRun().path("notes").asInt() == 1);
        home.converse(shop, "We use pnpm, I said", "Understood.");
        assertCallsStayAt(1);
        crib("pause");
        crib("config", "unset", "reflect.daily-tokens");
        home.started(shop).end();
        assertCallsStayAt(1);
        crib("resume");
        home.started(shop).end();
        await().until(() -> calls() == 2);
    }

    @Test
    void aFailureIsShownAndTheServiceBacksOff() {
        needsService();
        home.expectFault("429");
        useModel("mktemp ~/pack-XXXXXX >/dev/null; echo 'API Error: 429 rate limit' >&2; exit 1");
        crib("config", "set", "reflect.auto", "on");
        home.converse(shop, "We use pnpm", "Understood.");
        String failure = "reflect.command gave no answer: API Error: 429 rate limit. Check that setting.";
        await().until(() -> !Io.list(home.store().resolve("local/news")).isEmpty());
        assertThat(lastRun().path("failure").asText()).isEqualTo(failure);
        assertThat(toldThePerson()).isEqualTo("Crib: " + failure + " Reflection will try again later.");
        home.converse(shop, "We use pnpm, I said", "Understood.");
        assertCallsStayAt(1);
        useModel(MODEL);
        await().until(() -> lastRun().path("notes").asInt() == 1);
    }

    @Test
    void theClientsOwnReportGivesTheCostOrTheFailure() {
        home.converse(shop, "We use pnpm", "Understood.");
        String advice = ". Check that `claude` runs and is logged in, or set reflect.command.\n";
        // No client of this machine's may be found.
        home.variables.put("PATH", home.root.resolve("tools").toString());
        assertThat(home.attempt("reflect", "--run").failure(1))
                .isEqualTo("crib: The model could not be asked: claude is not installed" + advice);
        Path client = Home.write(home.folder.resolve(".local/bin/claude"), """
                #!/bin/sh
                echo '{"type": "result", "is_error": true, "result": "Not logged in"}'; exit 1
                """);
        client.toFile().setExecutable(true);
        assertThat(home.attempt("reflect", "--run").failure(1))
                .isEqualTo("crib: The model could not be asked: Not logged in" + advice);
        Home.write(client, """
                #!/bin/sh
                echo '{"type": "result", "structured_output": {"notes": []}, "total_cost_usd": 0.02,
                       "usage": {"input_tokens": 900, "output_tokens": 100}}'
                """);
        assertThat(crib("reflect", "--run").out())
                .isEqualTo("shop is all read: 0 notes from 1 session, 1000 tokens, $0.02.\n");
        assertThat(lastRun().path("failure").asText()).isEmpty();
    }

    @Test
    @OnBinary
    void theCommandCanSetOffNeitherHooksNorAnotherRun() {
        home.converse(shop, "We use pnpm", "Understood.");
        String start = home.session(shop).payload("SessionStart", Json.object().put("source", "startup"));
        useModel("cd " + shop + "; echo '" + start + "' | " + home.program() + " hook > ~/said; " + home.program()
                + " reflect --run 2>> ~/said\n" + MODEL);
        crib("reflect", "--run");
        assertThat(Io.text(home.folder.resolve("said")))
                .isEqualTo("crib: reflect.command must not start a reflection itself. Check that setting.\n");
    }

    @Test
    @OnBinary
    void forgettingASessionDuringItsCallIsNoFailure() {
        Session gone = home.converse(shop, "We use npm", "Understood.");
        home.converse(shop, "We use pnpm", "Understood.");
        useModel("cd " + shop + "; " + home.program() + " forget " + gone.note() + " >/dev/null 2>&1\n" + MODEL);
        crib("reflect", "--run");
        assertThat(calls()).isEqualTo(2);
        assertThat(listed("--kind", "rule"))
                .extracting(rule -> rule.at("/source/session").asText())
                .hasSize(1)
                .doesNotContain(gone.id);
    }

    @Test
    void uninstallingEndsTheAgreement() {
        crib("install");
        crib("config", "set", "reflect.auto", "on");
        crib("uninstall");
        assertThat(crib("config", "get", "reflect.auto").out()).isEqualTo("off\n");
    }

    @Test
    void aTranscriptOfTheCallItselfIsNotRecorded() {
        home.converse(shop, "We use pnpm", "Understood.");
        home.session(shop).typed(crib("reflect", "--evidence").out()).said("{\"notes\": []}");
        crib("backfill");
        assertThat(listed("--kind", "session")).hasSize(1);
    }

    @Test
    void claudeMustAskBeforeItSpendsOrChoosesTheCommand() {
        Session session = home.started(shop);
        for (String command : List.of(
                "crib reflect --run",
                "env -u CLAUDECODE crib reflect --all-projects --run",
                "crib reflect $X",
                "crib reflect --reread",
                "crib config set reflect.auto on",
                "crib config set reflect.command sh",
                "crib serve",
                "echo 'reflect.auto: on' >> ~/.claude/crib/config.yaml"))
            assertThat(session.beforeCommand(command).decision()).as(command).isEqualTo("ask");
        assertThat(session.beforeCommand("crib reflect --evidence && crib reflect --apply - <<'X'\n{}\nX")
                        .decision())
                .isEmpty();
        assertThat(session.beforeCommand("crib reflect --run --dry-run").decision())
                .isEmpty();
        session.turn("We use pnpm", "Understood.");
        useModel(MODEL);
        home.run(shop, Map.of("CLAUDECODE", "1", "CRIB_REFLECT_COMMAND", "false"), "", "reflect", "--run")
                .succeeded();
        assertThat(calls()).isEqualTo(1);
    }

    @ParameterizedTest
    @OnBinary
    @EnabledOnOs(OS.LINUX)
    @ValueSource(strings = {"y", ""})
    void theInstallerSaysWhatItWouldCostAndAsksOnce(String answer) {
        useModel(MODEL);
        home.session(shop).typed("We use pnpm").said("Understood.");
        List<String> install = List.of("script", "-qec", home.program() + " install", "/dev/null");
        assertThat(home.execute(shop, Map.of("NO_COLOR", "1"), answer + "\n", install)
                        .succeeded()
                        .out()
                        .replace("\r", ""))
                .containsPattern(
                        "\nNow: 1 session, in about 1 call and \\d{4} tokens.\nFrom then on: each conversation once it is idle, up to 200000 tokens a day.\nDo that now and from then on\\? \\[y/N] ");
        assertThat(calls()).isEqualTo(answer.length());
        assertThat(crib("config", "get", "reflect.auto").out()).isEqualTo(answer.isEmpty() ? "off\n" : "on\n");
        assertThat(home.execute(shop, Map.of(), "y\n", install).succeeded().out())
                .doesNotContain("[y/N]");
    }
}
