package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.rig.Home;
import dev.crib.rig.OnBinary;
import dev.crib.rig.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@OnBinary
@Tag("tools")
@EnabledOnOs(OS.LINUX)
class ViewTest extends Scenario {
    private static final String HOSTILE = "</script><img src=x onerror='window.injected=1'> {memory}";

    @Test
    void thePageWorksByKeyboardAsksForNothingAndKeepsTextAsText() {
        home.started(shop)
                .typed("Show the last commit for me")
                .failed("git show --no-stat", "fatal: unrecognized argument: --no-stat")
                .ran("git show", "commit")
                .said("The commit adds a cart.")
                .end();
        Home.write(
                home.store().resolve("memory/global/port.md"),
                "---\nid: port\ncreated: 2020-01-01\n---\nAdmin is on 81");
        save("--id", "port", "Admin is on 8081");
        save("--topic", "birds", "Kestrel " + HOSTILE);
        Path page = home.root.resolve("page.html");
        crib("view", "--no-open", "--output", page.toString());
        JsonNode seen = home.execute(
                        home.root,
                        Map.of("PATH", System.getenv("PATH")),
                        "",
                        List.of(
                                "/usr/bin/env",
                                "node",
                                Path.of("src/test/harness/view.mjs")
                                        .toAbsolutePath()
                                        .toString(),
                                page.toString(),
                                "kestrel"))
                .json();
        assertThat(List.of(seen.path("errors"), seen.path("requests")))
                .allSatisfy(list -> assertThat(list).isEmpty());
        assertThat(seen.path("injected").asBoolean()).isFalse();
        assertThat(seen.path("light")).isNotEqualTo(seen.path("dark"));
        Map.of(
                        "map",
                        "birds",
                        "topic",
                        "1 note",
                        "timeline",
                        "The commit adds a cart",
                        "lessons",
                        "1 time",
                        "changes",
                        "Admin is on 81Admin is on 8081",
                        "health",
                        "freshness",
                        "note",
                        HOSTILE)
                .forEach((view, text) ->
                        assertThat(seen.path(view).asText()).as(view).contains(text));
    }
}
