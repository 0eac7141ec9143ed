package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RulesTest extends Scenario {
    private Session corrected(String words) {
        return home.started(shop)
                .typed("Set up the tests")
                .ran("npm install lodash", "added")
                .said("I added lodash with npm.")
                .typed(words)
                .said("Understood.")
                .end();
    }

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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "No, use pnpm here",
                "that's not what I asked for",
                "Don't add dependencies",
                "the tests are still failing",
                "不对，这里要用 pnpm",
                "你搞錯了",
                "違う、pnpm を使って",
                "npm は使わないでください"
            })
    void aCorrectionBecomesACandidateWithItsQuoteAndWhatClaudeHadDone(String words) {
        Session session = corrected(words);
        JsonNode note = listed("--kind", "correction").getFirst();
        assertThat(note.path("status").asText()).isEqualTo("candidate");
        assertThat(Io.text(session.transcript).lines().filter(line -> line.contains(words)))
                .singleElement()
                .asString()
                .contains(note.path("source").path("uuid").asText());
        assertThat(Io.text(Path.of(note.path("path").asText()))).contains(words, "Claude had said: I added lodash");
        assertThat(crib("brief").out()).doesNotContain(note.path("id").asText());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "no idea",
                "no dialog appeared",
                "No, thanks",
                "no problem, carry on",
                "<task-notification>No, that's wrong. Use the skill</task-notification>",
                "不错，继续",
                "这样对不对？",
                "ありがとう"
            })
    void theseAreNoCorrections(String words) {
        corrected(words);
        assertThat(listed("--kind", "correction")).isEmpty();
    }

    @Test
    void whatCameBeforeAndTheUsersOwnPhrasesCount() {
        home.started(shop)
                .typed("No, that's wrong")
                .said("What is?")
                .typed("it should be pnpm")
                .end();
        assertThat(listed("--kind", "correction"))
                .extracting(note -> note.path("title").asText())
                .doesNotContain("No, that's wrong");
        crib("config", "set", "correction.phrases", "oi mate, nein");
        corrected("Oi mate, pnpm");
        home.started(shop)
                .typed("Install it")
                .refused("npm install", "that should be yarn")
                .end();
        assertThat(listed("--kind", "correction"))
                .extracting(note -> note.path("title").asText())
                .contains("Oi mate, pnpm", "that should be yarn");
    }

    @Test
    void anUnattendedRunTeachesNoCorrection() {
        Session headless = home.session(shop);
        headless.variables.put("CLAUDE_CODE_SESSION_ATTENDED", "0");
        headless.turn("Set up the tests", "Done.")
                .turn("No, use pnpm here", "Fine.")
                .end();
        assertThat(listed("--kind", "correction")).isEmpty();
    }

    @Test
    void aRepeatedCorrectionReachesTheBriefingOnce() {
        corrected("No, use pnpm here, not npm");
        home.settle();
        corrected("I told you: pnpm, not npm");
        home.settle();
        corrected("No! pnpm instead of npm");
        assertThat(crib("brief").out()).containsOnlyOnce(" correction, ");
    }

    @Test
    void twoDoubtsAboutOneThingConfirmNothingAndTwoPoliteRequestsDo() {
        corrected("Hmm, isn't the invoice export too slow?");
        home.settle();
        corrected("Wait, aren't we testing the invoice export?");
        assertThat(listed("--kind", "correction")).hasSize(2);
        assertThat(crib("brief").out()).doesNotContain(" correction, ");
        corrected("No, can you use pnpm and not npm?");
        home.settle();
        corrected("Why did you run npm? Use pnpm, not npm");
        assertThat(crib("brief").out()).containsOnlyOnce(" correction, ");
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
    void habitsBecomeCandidatesAndReflectionProposesWithoutRemoving() {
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
        assertThat(home.json("rules").path("candidates").findValuesAsText("title"))
                .containsExactlyInAnyOrder("This project uses pnpm", "After `pnpm lint` comes `pnpm test`");
        assertThat(crib("brief").out()).contains("/reflect").doesNotContain("This project uses");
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

        assertThat(crib("brief").out()).doesNotContain("/reflect");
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
