package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.rig.Home;
import dev.crib.rig.Scenario;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ImportTest extends Scenario {
    private void put(String path, String text) {
        Home.write(home.folder.resolve(path), text.replace("⏎", "\r\n"));
    }

    private JsonNode only(String query, String... options) {
        JsonNode hits = home.json(
                        "search",
                        Stream.concat(Stream.of(options), Stream.of("\"" + query + "\""))
                                .toArray(String[]::new))
                .path("hits");
        assertThat(hits).as(query).hasSize(1);
        return home.json("show", hits.get(0).path("id").asText());
    }

    private void writeAllFive() {
        put(
                ".claude/sessions/2026-03-02-ab12-session.md",
                "# Session: 2026-03-02⏎**Project:** shop⏎**Title:** fix cart⏎**Time:** 09:30⏎⏎## User Requests⏎- fix the kestrel cart⏎");
        put(
                ".claude/sessions/2026-03-03-1a2b3c4d-checkpoint.md",
                "# Checkpoint: 2026-03-03⏎## What was being done⏎An osprey audit");
        put(".claude/sessions/123.json", "{}");
        put(
                ".claude/skills/learned/port.md",
                "# Port clash⏎**Date:** 2026-03-02⏎**Project:** shop⏎## Problem⏎Port taken⏎## Solution⏎Stop the ibis server");
        put(
                ".claude/skills/learned/writing-review-list.md",
                "### Short titles⏎- **Rule:** under fifty chars⏎- **Missed:** 3 times⏎- **Status:** active⏎⏎### 舊規則⏎- **規則：** 不用驚嘆號⏎- **狀態：** cleared");
        put(
                "ClaudeMeory/memory/workspaces/shop/topics/Cache_2026-06-01.md",
                "# Cache plan⏎⏎> 创建时间：2026-06-01 10:00:00⏎> 更新时间：2026-06-02 11:00:00⏎⏎## 摘要⏎Cache the plover feed⏎## 关键词⏎cache, redis⏎## 关键决策⏎- Use Redis⏎## 待办事项⏎- 暂无⏎---");
        put(
                ".claude/memory/memories/global/tabs.json",
                "{\"type\":\"preference\",\"scope\":{\"type\":\"global\"},\"content\":{\"title\":\"Use tabs\",\"action\":\"Indent with tabs\"},\"metadata\":{\"confidence\":0.85,\"created_at\":\"2024-02-01T08:00:00Z\",\"access_count\":4}}");
        put(
                ".claude/memory/memories/projects/9f/old.json",
                "{\"scope\":{\"type\":\"project\",\"path\":\"" + shop
                        + "\"},\"content\":{\"title\":\"Use the dodo client\"},\"metadata\":{\"status\":\"superseded\"}}");
        put(".claude/memory/memories/global/torn.json", "{\"type\":");
        put(".claude/memory/me.md", "# About the User⏎<!-- Fill this in -->⏎- Writes Go");
        put(".claude/memory/core.md", "# Core Memory⏎<!-- Summaries go here -->");
        put(".claude/memory/topics/builds.md", "## Clear the cache [2026-01-05]⏎Stale objects break linking.");
        put(
                "shop/MEMORY.md",
                "# Project Memory⏎Last updated: 2026-04-02 | Session 3⏎## Where We Left Off⏎- **Current task:** cart⏎- **Next immediate step:** test tax⏎## Key Decisions⏎| Date | Decision | Why |⏎|---|---|---|⏎| 2026-03-15 | Chi over Gin | Middleware |⏎## Active Work⏎- [ ] Ship the tern page");
        put("shop/.memory/branches/feat-tax.md", "# Branch: feat/tax⏎## Branch-Specific Decisions⏎- Round per line");
        put(".claude/GLOBAL-MEMORY.md", "# Global Memory⏎## Things I Never Want⏎- Emoji in commits");
    }

    @Test
    void allFiveAreFoundPreviewedAndConvertedOnceWithTheirSourcesUntouched() {
        writeAllFive();
        Map<String, String> sources = Home.snapshot(home.folder);
        assertThat(crib("import", "--dry-run").out())
                .contains(
                        "claude-memory-engine: 5 new",
                        "ClaudeMeory: 1 new",
                        "ccmem: 2 new",
                        "claude-memory-skill: 2 new",
                        "memory-bank: 5 new");
        assertThat(listed("--all-projects")).isEmpty();
        assertThat(crib("import").err()).contains("torn.json");
        assertThat(only("kestrel cart").path("created").asText()).startsWith("2026-03-02T");
        assertThat(found("osprey")).isEmpty();
        assertThat(only("osprey audit", "--workspace", "unassigned")
                        .path("kind")
                        .asText())
                .isEqualTo("session");
        assertThat(only("ibis server").path("kind").asText()).isEqualTo("lesson");
        assertThat(home.json("rules").path("rules").findValuesAsText("misses")).containsExactlyInAnyOrder("3", "0");
        assertThat(only("plover feed").path("body").asText())
                .isEqualTo("Cache the plover feed\n\n## Decisions\n\n- Use Redis");
        assertThat(only("indent with tabs").toString())
                .contains("\"confidence\":0.85", "\"uses\":\"4\"", "2024-02-01T08:00:00Z", "\"scope\":\"global\"");
        assertThat(only("stale objects").path("topic").asText()).isEqualTo("builds");
        assertThat(only("Chi over Gin").path("created").asText()).startsWith("2026-03-1");
        assertThat(found("dodo")).isEmpty();
        assertThat(crib("brief", "--tokens", "2000").out())
                .contains("Writes Go", "Next: test tax", "Ship the tern page", "Emoji in commits")
                .doesNotContain("Round per line", "Fill this in");
        crib("forget", only("ibis server").path("id").asText());
        assertThat(home.json("import").findValues("added"))
                .allSatisfy(added -> assertThat(added).isEmpty());
        assertThat(Home.snapshot(home.folder)).containsAllEntriesOf(sources);
    }

    @Test
    void installPointsOutTheDataAndReplacesHooksAndCommandsOnlyWhenTold() {
        writeAllFive();
        put(
                ".claude/settings.json",
                "{\"hooks\": {\"SessionStart\": [{\"matcher\": \"*\", \"hooks\": [{\"type\": \"command\", \"command\": \"node ~/.claude/scripts/hooks/session-start.js\"}]}, {\"hooks\": [{\"command\": \"mine\"}]}]}}");
        put(".claude/commands/save.md", "Put a pointer in MEMORY.md");
        put(".claude/commands/check.md", "Run my linter");
        Map<String, String> before = Home.snapshot(home.claude());
        assertThat(crib("install").out())
                .contains("session-start.js", "commands/save.md", "crib install --replace", "5 notes of memory-bank");
        assertThat(home.claude().resolve("commands/save.md")).content().contains("Put a pointer");
        crib("install", "--replace");
        assertThat(home.claude().resolve("settings.json"))
                .content()
                .contains("mine")
                .doesNotContain("session-start.js");
        assertThat(home.claude().resolve("commands/save.md")).content().contains("crib save");
        assertThat(home.claude().resolve("commands/check.md")).hasContent("Run my linter");
        crib("uninstall");
        assertThat(Home.snapshot(home.claude())).containsAllEntriesOf(before);
    }
}
