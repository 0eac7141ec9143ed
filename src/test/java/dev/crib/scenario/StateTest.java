package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.rig.Home;
import dev.crib.rig.Run;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StateTest extends Scenario {
    private static Run fill(Session session, int percent) {
        ObjectNode reply = session.assistant(Json.object().put("type", "text").put("text", "Working."));
        reply.withObjectProperty("message")
                .putObject("usage")
                .put("input_tokens", 1000)
                .put("cache_read_input_tokens", percent * 10_000 - 1000);
        return session.write(reply)
                .hook(
                        "PostToolUse",
                        Session.tool("Read", Json.object())
                                .set("context_window", Json.object().put("context_window_size", 1_000_000)));
    }

    @Test
    void stateIsFilledFromCaptureAndACorrectionStandsUntilTheNextSession() {
        home.converse(
                shop,
                "Add sales tax to the checkout total",
                "Tax is added per line now. We are blocked on the tax tables. The refund path still needs the same change. Should exempt goods be skipped as well?");
        assertThat(crib("state").out().lines())
                .containsExactly(
                        "Task: Add sales tax to the checkout total",
                        "Status: Tax is added per line now.",
                        "Next: The refund path still needs the same change.",
                        "Blockers: We are blocked on the tax tables.",
                        "Questions: Should exempt goods be skipped as well?");
        home.run(
                        shop,
                        Map.of(),
                        "Next: Test tax.js\nBlocker: No sandbox key",
                        "state",
                        "--clear",
                        "questions,blockers",
                        "-")
                .succeeded();
        assertThat(crib("state").out())
                .contains("Next: Test tax.js", "Blockers: No sandbox key\n")
                .doesNotContain("Questions");
        home.session(shop)
                .at(Instant.now())
                .typed("Redesign the landing page header")
                .said("The header is sticky now.");
        crib("backfill");
        assertThat(crib("state").out())
                .contains("Task: Redesign", "No sandbox key")
                .doesNotContain("tax.js");
    }

    @Test
    void eachLevelOfFullnessIsToldOnceAndTheContinuationIsLoadedFirst() {
        Session session = home.started(shop)
                .typed("Port the importer to streaming so that big files fit")
                .edited("src/importer.js", "a", "b")
                .called("TaskCreate", Json.object().put("subject", "Handle gzip input"), "Task #1 created", false);
        assertThat(IntStream.of(30, 52, 55, 61, 76, 80, 86, 90)
                        .mapToObj(percent -> fill(session, percent).context().replaceAll("(?s).*is (\\d+%).*", "$1")))
                .containsExactly("", "52%", "", "61%", "76%", "", "86%", "");
        assertThat(session.crib("state", "--compact").out()).contains("90% full", "/clear");
        session.end();
        save("--me", "Likes tea");
        Session fresh = home.session(shop);
        assertThat(fresh.start("clear"))
                .containsSubsequence(
                        "Continue from here", "Next action: Handle gzip input", "File: src/importer.js", "Likes tea");
        assertThat(Text.tokens(home.json(
                                "show",
                                listed("--kind", "handoff")
                                        .getFirst()
                                        .path("id")
                                        .asText())
                        .path("body")
                        .asText()))
                .isLessThan(500);
        fresh.at(Instant.now())
                .turn("Handle the gzip input now", "Gzip is handled.")
                .end();
        assertThat(home.session(shop).start()).doesNotContain("Continue from here");
    }

    @Test
    void theAdviceOnCompactingComesFromWhatIsGoingOn() {
        Session session = home.started(shop).typed("Fix the build").failed("make", "Error 1");
        fill(session, 55);
        assertThat(session.crib("state", "--compact").out()).contains("Wait: the last command failed");
        fill(session.ran("make", "ok"), 56);
        assertThat(session.crib("state", "--compact").out()).contains("compact now");
    }

    @Test
    void conciseModeAddsOneLine() {
        crib("config", "set", "concise", "on");
        assertThat(home.session(shop).start()).containsOnlyOnce("short replies");
    }

    @Test
    void anUnknownProjectIsOfferedADraftThatIsSavedOnlyOnConfirmation() {
        Home.write(
                shop.resolve("README.md"),
                "# Shop\n\n[![ci](x.svg)](y)\n\nShop sells tea to people who live far from any tea shop at all.\n");
        Home.write(
                shop.resolve("package.json"),
                "{\"scripts\": {\"test\": \"vitest\"}, \"dependencies\": {\"fastify\": \"5\"}}");
        assertThat(home.session(shop).start()).contains("knows nothing of this project", "crib rebuild");
        assertThat(home.json("status").path("health").path("score").asInt()).isEqualTo(1);
        assertThat(crib("rebuild").out()).contains("Overview: Shop sells tea", "fastify", "`npm run test`");
        assertThat(listed()).isEmpty();
        crib("rebuild", "--apply");
        crib("rebuild", "--apply");
        assertThat(listed()).hasSize(3);
        assertThat(home.session(shop).start()).contains("Shop sells tea").doesNotContain("crib rebuild");
    }

    @Test
    void reportsAndTheExportHoldTheProjectsNotesAndNotTheUsers() {
        save("--kind", "decision", "Prices are in cents, because floats lost money");
        save("--global", "I keep narwhals");
        crib("learn", "--problem", "Tests hang", "--fix", "Start Redis first");
        assertThat(crib("report", "onboarding").out())
                .containsSubsequence("## Decisions", "because floats", "## Gotchas", "Start Redis")
                .doesNotContain("narwhals");
        crib("export");
        crib("export");
        assertThat(shop.resolve("MEMORY.md"))
                .content()
                .contains("because floats")
                .doesNotContain("narwhals");
        Home.write(shop.resolve("MEMORY.md"), "Ours");
        assertThat(home.attempt("export").failure(1)).contains("left alone");
    }

    @Test
    void velocityNeedsFiveSessions() {
        assertThat(crib("report", "velocity").out()).contains("too little data");
        for (int day = 6; day > 0; day--) {
            Session session = home.session(shop)
                    .at(Instant.now().minus(Duration.ofDays(day)))
                    .typed("Work on the checkout");
            IntStream.range(0, day > 3 ? 1 : 3).forEach(i -> session.ran("git commit", "[main abcdef" + i + "] Step"));
            session.said("We are blocked on the sandbox key.");
        }
        crib("backfill");
        crib("todo", "add", "Handle refunds");
        assertThat(crib("report", "velocity").out())
                .contains(
                        "2.0 over 6 sessions, rising",
                        "sandbox key. (6 times)",
                        "1 todo added and 0 finished, so it is growing");
    }

    @Test
    void checkNamesEachFaultWithItsRemedyAndFixesTheSafeOnes() {
        crib("install");
        Path own = home.started(shop).transcript.resolveSibling("memory");
        assertThat(crib("check", "--full").out()).isEqualTo("All is well.\n");
        Home.write(own.resolve("MEMORY.md"), "- [Gone](gone.md)\n" + "- line\n".repeat(190));
        Home.write(own.resolve("unlisted.md"), "Alone");
        Path saved = pathOf(save("--global", "Always use tabs here"));
        Home.write(
                saved.resolveSibling("always-use-tabs-here-copy.md"),
                Io.text(saved).replaceFirst("id: .*", "id: copy"));
        Home.write(home.store().resolve("memory/global/odd.md"), "---\ncreated: 01/02/2026\n---\nOdd");
        Home.write(shop.resolve("CLAUDE.md"), "- Always use tabs here");
        Disk.SCRATCH.delete(home.claude().resolve("commands/save.md"));
        await().untilAsserted(() -> assertThat(
                        Json.lenient(home.attempt("check", "--full", "--json").out())
                                .findValuesAsText("check"))
                .containsOnly("capacity", "link", "orphan", "duplicate", "unreadable", "commands", "repeated"));
        Run fixed = home.attempt("check", "--fix");
        assertThat(fixed.exit()).isEqualTo(1);
        assertThat(fixed.out()).contains("Mended: ", "could be two", "Remedy: ").doesNotContain("duplicate:");
    }
}
