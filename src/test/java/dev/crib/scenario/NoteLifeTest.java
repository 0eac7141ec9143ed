package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.Json;
import dev.crib.rig.Home;
import dev.crib.rig.OnBinary;
import dev.crib.rig.Scenario;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NoteLifeTest extends Scenario {
    private double confidence(String id) {
        return listed().stream()
                .filter(note -> note.path("id").asText().equals(id))
                .findFirst()
                .orElseThrow()
                .path("confidence")
                .asDouble();
    }

    private Path drop(String id, String frontMatter, String body) {
        return Home.write(
                home.store().resolve("memory/global/notes/" + id + ".md"),
                "---\nid: " + id + "\n" + frontMatter + "\n---\n\n" + body + "\n");
    }

    @Test
    void savingWhatIsKnownReinforcesItAndANearMissDoesNot() {
        String id = save("Use tabs, not spaces");
        assertThat(home.json("save", "Use tabs, not spaces  \r\n")
                        .path("outcome")
                        .asText())
                .isEqualTo("reinforced");
        assertThat(confidence(id)).isEqualTo(0.82);
        JsonNode reversed = home.json("save", "Use spaces, not tabs");
        assertThat(Json.strings(reversed.path("contradicts"))).containsExactly(id);
        assertThat(save("Write it in C++")).isNotEqualTo(save("Write it in C"));
    }

    @Test
    void theSameTitleMergesWithoutDuplicatesAndKeepsItsDate() {
        JsonNode first = home.json(
                "save",
                "--title",
                "Cache plan",
                "--keywords",
                "cache,Redis",
                "We cache prices.\n\n## Decisions\n- Use Redis\n\n## Todos\n- [x] Add TTL");
        String id = save(
                "--title",
                "Cache plan",
                "--keywords",
                "Redis,ttl",
                "Stock is not cached.\n\n## Decisions\n- Use Redis\n- Evict by LRU\n\n## Todos\n- [ ] Add TTL\n- [ ] Warm up");
        JsonNode merged = home.json("show", id);
        assertThat(List.of(merged.path("id"), merged.path("created")))
                .containsExactly(first.path("id"), first.path("created"));
        assertThat(Json.strings(merged.path("keywords"))).containsExactly("cache", "Redis", "ttl");
        assertThat(merged.path("body").asText())
                .isEqualTo(
                        "We cache prices.\n\nStock is not cached.\n\n## Decisions\n\n- Use Redis\n- Evict by LRU\n\n## Todos\n\n- [x] Add TTL\n- [ ] Add TTL\n- [ ] Warm up");
    }

    @Test
    void longTextIsDistilledAndKept() {
        String text = "The importer was too slow for large files. " + "It read every row into memory first. ".repeat(40)
                + "We decided to stream rows in batches of 500. The progress bar still needs to be wired up.";
        var body = new Body(home.json("show", save(text)).path("body").asText());
        assertThat(body.lead()).startsWith("The importer was too slow").hasSizeLessThan(500);
        assertThat(body.items("Decisions")).containsExactly("We decided to stream rows in batches of 500.");
        assertThat(body.openTodos()).containsExactly("The progress bar still needs to be wired up.");
        assertThat(body.section("Details")).isEqualTo(text);
    }

    @Test
    void theNewestOf201ReplacesTheFirstAndTheIndexStaysShort() {
        drop("first", "kind: decision\ntopic: tooling\ncreated: 2024-01-01", "Install packages with npm");
        for (int i = 0; i < 199; i++)
            drop("n" + i, "topic: area" + i % 40 + "\ncreated: 2025-01-01", "Fact number " + i);
        String last = save(
                "--global",
                "--kind",
                "decision",
                "--topic",
                "area1",
                "--supersedes",
                "first",
                "Install packages with pnpm");
        assertThat(found("install packages")).containsExactly(last);
        assertThat(home.session(shop).start()).contains("with pnpm").doesNotContain("with npm");
        assertThat(Io.text(home.store().resolve("memory/global/core.md")))
                .contains("[Install packages with pnpm](<notes/")
                .doesNotContain("with npm")
                .satisfies(core -> assertThat(core.lines()).hasSizeLessThan(200));
    }

    @Test
    void anUpdateCanBeTakenBack() {
        String id = save("Admin is on port 81");
        assertThat(home.json("save", "--id", id, "Admin is on port 8081")
                        .path("title")
                        .asText())
                .isEqualTo("Admin is on port 8081");
        crib("restore", id);
        assertThat(home.json("show", id).path("body").asText()).isEqualTo("Admin is on port 81");
    }

    @Test
    void topicsAreInferredShownAndForgottenWhole() {
        List<String> billing = List.of(
                save("--topic", "Billing", "Invoices are numbered by year"),
                save("Billing runs on the first of the month"));
        assertThat(home.json("save", "The pytest fixtures need a clock")
                        .path("topic")
                        .asText())
                .isEqualTo("testing");
        assertThat(crib("show", "--topic", "billing").out()).contains(billing).doesNotContain("pytest");
        crib("forget", "--topic", "billing");
        assertThat(home.json("list", "--topics").findValuesAsText("name")).containsExactly("testing");
    }

    @Test
    void ageLowersConfidenceButNotOfDecisionsAndNeverHidesANote() {
        drop("fact", "created: 2015-01-01", "The kestrel host is slow");
        drop("decision", "kind: decision\ncreated: 2015-01-01", "Keep the osprey host");
        assertThat(confidence("decision")).isEqualTo(0.7);
        assertThat(listed("--review"))
                .extracting(note -> note.path("id").asText())
                .containsExactly("fact");
        assertThat(crib("brief").out()).contains("osprey").doesNotContain("kestrel");
        assertThat(found("kestrel")).containsExactly("fact");
        crib("reinforce", "fact");
        assertThat(crib("brief").out()).contains("kestrel");
    }

    @Test
    void onlyApprovedTextEntersClaudeMdAndTheRestStaysByteForByte() throws IOException {
        byte[] original = "# Régles\r\nBe kind".getBytes(StandardCharsets.ISO_8859_1);
        Path file = Files.write(shop.resolve("CLAUDE.md"), original);
        String forgotten = save("Run make check before pushing, see @docs/ci.md <!-- crib:end -->");
        String weakened = save("Prices are in cents");
        crib("reinforce", forgotten, weakened);
        assertThat(crib("brief").out()).contains("Trusted enough for CLAUDE.md: 2 notes");
        assertThat(crib("promote").out()).contains(forgotten, weakened);
        assertThat(file).hasBinaryContent(original);
        crib("promote", forgotten, weakened);
        save("--id", weakened, "Prices are in doubloons");
        home.settle();
        assertThat(Io.text(file))
                .contains("\r\n- Prices are in cents", "`@docs/ci.md`")
                .containsOnlyOnce("<!-- crib:end -->")
                .doesNotContain("doubloons");
        crib("forget", forgotten);
        assertThat(Io.text(file)).contains("cents").doesNotContain("make check");
        crib("weaken", weakened);
        assertThat(file).hasBinaryContent(original);
    }

    @Test
    void whatTwoProjectsHoldIsOfferedAsGlobal() {
        Path blog = home.repository("blog", "");
        String id = save("Sign every commit");
        home.jsonIn(blog, "save", "Sign every commit");
        assertThat(crib("promote").out()).contains("crib promote --global " + id);
        crib("promote", "--global", id);
        assertThat(home.jsonIn(blog, "search", "sign").findValuesAsText("id")).containsExactly(id);
    }

    @Test
    void aClaudeMdsRulesAreImportedOnceAndWhatIsForgottenStaysSo() {
        String text =
                "# Shop\n\nAn online shop.\n\n## Style\n\n- Always use tabs\n\nNever:\n\n- commit to main\n\n```sh\nnever this\n```\n";
        Home.write(shop.resolve("CLAUDE.md"), text);
        crib("import", "CLAUDE.md");
        assertThat(listed("--kind", "rule", "--topic", "style"))
                .extracting(note -> note.path("title").asText())
                .containsExactlyInAnyOrder("Shop › Style: Always use tabs", "Shop › Style: Never: commit to main");
        crib("forget", found("tabs").getFirst());
        crib("import", "CLAUDE.md");
        assertThat(listed()).hasSize(2);
        assertThat(shop.resolve("CLAUDE.md")).hasContent(text);
    }

    @Test
    void tidyPreviewsAppliesAndUndoes() {
        String decision = "We decided to keep the ledger in one file, because audits need it whole.";
        String filler = "The weather in the data centre was mild that day.\n\n".repeat(120);
        drop("kept", "created: 2026-12-01\nkind: rule", "The staging database is reset every night at two");
        drop("copy", "created: 2026-12-02\nkind: rule", "The staging database is reset every night at two sharp");
        drop("differs", "created: 2026-12-03\nkind: rule", "The staging database is reset every night at four");
        drop("long", "title: Ledger\norigin: model", filler + decision);
        drop("decided", "kind: decision", "Why we chose the queue.\n\n" + filler);
        drop("finished", "kind: todo\nstatus: done", "Buy the kestrel domain");
        drop("stale", "created: 2015-01-01", "The osprey host is slow");
        Path notes = home.store().resolve("memory/global/notes");
        Map<String, String> before = Home.snapshot(notes);
        assertThat(home.json("tidy")
                        .path("steps")
                        .valueStream()
                        .map(step -> step.path("action").asText() + " "
                                + step.path("id").asText()))
                .containsExactlyInAnyOrder("compare copy", "compact long", "fold finished", "archive stale");
        assertThat(Home.snapshot(notes)).isEqualTo(before);
        crib("tidy", "--apply");
        assertThat(Home.snapshot(notes)).containsOnlyKeys("kept.md", "copy.md", "differs.md", "long.md", "decided.md");
        assertThat(home.json("show", "long").path("body").asText())
                .contains(decision)
                .hasSizeLessThan(800);
        assertThat(found("kestrel osprey")).containsExactlyInAnyOrder("finished", "stale");
        crib("tidy", "--undo");
        assertThat(Home.snapshot(notes)).isEqualTo(before);
    }

    @Test
    @OnBinary
    void theServiceDoesOnlyTheLosslessPart() {
        for (String id : List.of("kept", "later"))
            Home.write(
                    home.store().resolve("memory/global/notes/herons-are-grey-" + id + ".md"),
                    "---\nid: " + id + "\ncreated: 2015-01-01\n---\nHerons are grey");
        drop("stale", "created: 2015-01-01", "The osprey host is slow");
        crib("service", "start");
        await().untilAsserted(() -> assertThat(listed())
                .extracting(note -> note.path("id").asText())
                .containsExactlyInAnyOrder("kept", "stale"));
    }
}
