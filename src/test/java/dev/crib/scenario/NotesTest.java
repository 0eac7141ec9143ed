package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.rig.Home;
import dev.crib.rig.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NotesTest extends Scenario {
    private Path drop(String name, String text) {
        return Home.write(home.store().resolve("memory/global/notes").resolve(name), text);
    }

    @Test
    void aNoteIsSavedShownForgottenAndRestored() {
        JsonNode saved = home.run(
                        shop,
                        Map.of(),
                        "Prices are in cents.\r\nFloats lost money.",
                        "save",
                        "--json",
                        "--kind",
                        "Decision",
                        "-")
                .json();
        String id = saved.path("id").asText();
        assertThat(Path.of(saved.path("path").asText()))
                .content()
                .contains("kind: \"decision\"", "Prices are in cents.\nFloats lost money.");
        assertThat(crib("show", id.substring(0, 5)).out()).contains("Floats lost money", "from a person");
        crib("forget", id);
        assertThat(found("cents")).isEmpty();
        assertThat(listed("--archived"))
                .extracting(note -> note.path("id").asText())
                .containsExactly(id);
        crib("restore", id);
        assertThat(found("cents")).containsExactly(id);
    }

    @Test
    void aFileDroppedInByHandIsAFactWithAStableId() {
        drop("ports.md", "# Ports\n\nAdmin is on 8081.");
        JsonNode note = listed().getFirst();
        assertThat(List.of(note.path("kind").asText(), note.path("title").asText()))
                .containsExactly("fact", "Ports");
        crib("forget", note.path("id").asText());
        crib("restore", note.path("id").asText());
        assertThat(found("8081")).containsExactly(note.path("id").asText());
    }

    @Test
    void readingNeverRewritesAndRewritingKeepsWhatItDoesNotKnow() {
        String unknown = "description: \"abc \"def\" ghi\"\n# a comment\nversion: 1.10\nmetadata:\n  type: project\n";
        String text = "\uFEFF---\r\nID: odd1\r\nKind: DECISION\r\nCreated: 5 March 2026\r\n"
                + unknown.replace("\n", "\r\n") + "---\r\n\r\nUse the ibis queue.\r\n";
        Path file = drop("odd.md", text);
        assertThat(found("--kind", "decision", "--before", "2026-03-06", "--since", "2026/3/5", "ibis"))
                .containsExactly("odd1");
        assertThat(Io.text(file)).isEqualTo(text);
        save("--id", "odd1", "Use the heron queue.");
        assertThat(Io.text(file)).contains(unknown, "Created: 5 March 2026", "heron");
        assertThat(Io.text(file).lines().filter("---"::equals)).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"サンドボックス修正テスト,サンドボックス", "修改API配置文件,配置", "修改API配置文件,API配置", "小猫在睡觉,猫", "ｻﾝﾄﾞﾎﾞｯｸｽの設定,サンドボックス"})
    void chineseAndJapaneseAreFound(String text, String query) {
        save("Something else altogether");
        String id = save(text);
        assertThat(found(query)).containsExactly(id);
    }

    @Test
    void editsMadeWhileNothingWatchesAreFoundAndTheRestStays() {
        String kept = save("Herons are grey");
        Path file = drop("bird.md", "An ibis");
        home.started(shop);
        crib("service", "stop");
        Home.write(file, "An egret");
        assertThat(found("egret")).hasSize(1);
        assertThat(found("ibis")).isEmpty();
        assertThat(found("herons")).containsExactly(kept);
    }

    @Test
    void todosAreListedAndFinishedAcrossProjects() {
        String own = home.run(shop, Map.of(), "", "todo", "add", "--json", "Handle refunds")
                .json()
                .path("id")
                .asText();
        String list = home.jsonIn(
                        home.repository("blog", ""),
                        "save",
                        "Launch\n\n- [ ] Pick a theme\n- [x] Buy a domain\n- [ ] Write a post")
                .path("id")
                .asText();
        assertThat(home.json("todo").findValuesAsText("text")).containsExactly("Handle refunds");
        assertThat(home.json("todo", "--all-projects").findValuesAsText("text"))
                .containsExactly("Pick a theme", "Write a post", "Handle refunds");
        crib("todo", "done", own, list + ":1");
        assertThat(home.json("todo", "--all-projects").findValuesAsText("text")).containsExactly("Write a post");
    }

    @Test
    void badInputNamesTheCauseAndTheNextStep() {
        assertThat(home.attempt("save").failure(2)).contains("no text");
        assertThat(home.attempt("save", "--glboal", "text").failure(2)).contains("--glboal", "--global");
        assertThat(home.attempt("save", "--kind", "idea", "text").failure(2)).contains("not a kind", "decision");
        assertThat(home.attempt("serach", "x").failure(2)).contains("crib search");
        assertThat(home.attempt("list", "--since", "01/02/2026").failure(2)).contains("could be two");
        assertThat(home.attempt("show", "nothere").failure(1)).contains("crib search");
        assertThat(home.run(shop, Map.of(), "x".repeat(3 << 20), "save", "-").failure(1))
                .contains("limit");
        assertThat(listed()).isEmpty();
    }

    @Test
    void anOversizedFileIsNamedAndTheRestGoOn() {
        home.expectFault("is over the limit of 4 MB");
        Path huge = drop("huge.md", "word ".repeat(1 << 20));
        drop("small.md", "A plover");
        assertThat(found("plover")).hasSize(1);
        assertThat(crib("status").out()).contains(huge + " is over the limit");
        Disk.SCRATCH.delete(huge);
        assertThat(home.json("status").path("problems")).isEmpty();
    }

    @Test
    void aStoreOfALaterFormatIsRefusedUntouched() {
        home.expectFault("has format \"2\"");
        save("Herons are grey");
        Path format = home.store().resolve("memory/format");
        assertThat(format).hasContent("1");
        Home.write(format, "2\n");
        Map<String, String> before = Home.snapshot(home.store().resolve("memory"));
        assertThat(home.attempt("save", "More").failure(1)).contains("Upgrade Crib");
        assertThat(home.session(shop)
                        .hook("SessionStart", Json.object())
                        .json()
                        .path("systemMessage")
                        .asText())
                .contains("Upgrade Crib");
        assertThat(Home.snapshot(home.store().resolve("memory"))).isEqualTo(before);
    }

    @Test
    void theEnvironmentOverridesTheFileWhichOverridesTheDefault() {
        Path file = Home.write(
                home.store().resolve("config.yaml"),
                "# mine\r\nBriefing:\r\n  Tokens: 800\r\nrecall: No\r\nhandoff.days: soon\r\n");
        assertThat(Stream.of("briefing.tokens", "recall", "handoff.days")
                        .map(key -> crib("config", "get", key).out().strip()))
                .containsExactly("800", "off", "7");
        assertThat(crib("config").err()).contains("\"soon\"", "handoff.days");
        crib("config", "set", "briefing.tokens", "900");
        assertThat(file).content().contains("# mine");
        assertThat(crib("config", "get", "briefing.tokens").out()).isEqualTo("900\n");
        assertThat(home.run(shop, Map.of("CRIB_BRIEFING_TOKENS", "300"), "", "config", "get", "briefing.tokens")
                        .out())
                .isEqualTo("300\n");
        assertThat(home.attempt("config", "set", "capture.every", "often").failure(1))
                .contains("whole number");
    }
}
