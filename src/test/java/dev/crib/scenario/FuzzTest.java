package dev.crib.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.rig.Home;
import dev.crib.rig.Run;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Feeds Crib's own parsers mangled and pathological input. On the built program, memory is capped as well as time. */
class FuzzTest extends Scenario {
    private static final List<String> PIECES = List.of(
            "\"",
            "'",
            "`",
            "$(",
            "(",
            "[",
            "{",
            "<<",
            "\\",
            "\n",
            "---\n",
            "- ",
            "> ",
            "# ",
            ": ",
            "&a ",
            "*a",
            "<private>",
            "<system-reminder>",
            "password=",
            "a/",
            "a.",
            "😀",
            "\0",
            " ",
            "eyJ",
            "curl ",
            "sh -c ",
            "**",
            "sk-",
            "![");
    private final Random random = new Random(5);

    private String mangle(String text) {
        var mangled = new StringBuilder(text);
        for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
            int at = random.nextInt(mangled.length() + 1);
            if (random.nextInt(3) == 0) mangled.delete(at, at + random.nextInt(20));
            else
                mangled.insert(
                        at, PIECES.get(random.nextInt(PIECES.size())).repeat(random.nextInt(8) == 0 ? 20_000 : 1));
        }
        return UTF_8.decode(UTF_8.encode(mangled.toString())).toString();
    }

    private Stream<String> variants(String seed) {
        return Stream.concat(
                Stream.generate(() -> mangle(seed)).limit(Boolean.getBoolean("crib.long") ? 2000 : 60),
                PIECES.stream().map(piece -> seed + piece.repeat(50_000)));
    }

    private Run capped(String input, String... arguments) {
        if (Home.BINARY.isEmpty()) return home.run(shop, Map.of(), input, arguments);
        return home.execute(
                shop,
                Map.of("CRIB_SERVICE", "off"),
                input,
                Stream.concat(
                                Stream.of(
                                        "sh",
                                        "-c",
                                        "ulimit -d 1500000; ulimit -t 120; exec \"$0\" \"$@\"",
                                        Home.BINARY),
                                Stream.of(arguments))
                        .toList());
    }

    @AfterEach
    void noHookPassedItsDeadline() {
        assertThat(Io.text(home.store().resolve("state/crib.log"))).doesNotContain("deadline");
    }

    @Test
    void hookInputAndShellCommands() {
        home.expectFault("The hook's input is not a JSON object");
        Session session = home.session(shop);
        String command = "cd \"$(pwd)\" && git -C . push -f origin 'main' <<E | tee out\nx\nE\ncrib forget a";
        variants(command)
                .flatMap(text -> Stream.of(
                        session.payload(
                                "PreToolUse", Session.tool("Bash", Json.object().put("command", text))),
                        mangle(session.payload("UserPromptSubmit", Json.object().put("prompt", text)))))
                .forEach(payload ->
                        assertThat(capped(payload, "hook").succeeded().out()).matches("|\\{.*}\n"));
    }

    @Test
    void transcriptRecords() {
        Session session = home.session(shop).typed("Before");
        variants("No, **don't** use [x](y).\n\n- a.go:3:2: bad (errcheck)\n\tx\n\t^")
                .forEach(text -> session.typed(text)
                        .failed(text, text)
                        .edited("a.go", text, "y")
                        .ran("make", text)
                        .said(text)
                        .raw(mangle(session.user(TextNode.valueOf("x")).toString()) + "\n"));
        session.typed("After");
        capped("", "backfill").succeeded();
        assertThat(session.conversation()).startsWith("User: Before").endsWith("User: After");
    }

    @Test
    void frontMatter() {
        var count = new AtomicInteger();
        variants(
                        "---\nid: x\ntags: [a, b]\ncreated: 2026-01-05\nsource:\n  session: s\n---\n# Title\n\n- [ ] See src/a.js\n")
                .forEach(text ->
                        Home.write(home.store().resolve("memory/global/n" + count.incrementAndGet() + ".md"), text));
        home.expectFault("is not UTF-8");
        Run list = capped("", "list", "--json");
        assertThat(list.json().path("notes").size() + list.err().lines().count())
                .isEqualTo(count.get());
        Stream.of("brief", "todo", "tidy")
                .forEach(command -> capped("", command).succeeded());
    }

    @Test
    void importers() {
        var count = new AtomicInteger();
        Home.write(home.claude().resolve("memory/core.md"), "");
        Home.write(shop.resolve("MEMORY.md"), "# Project Memory");
        variants(
                        "# T\n> 更新时间：2026-06-02\n**Project:** shop\n## 摘要\nx\n## Key Decisions\n| a |\n|-|\n| b |\n- **Rule:** y")
                .forEach(text -> Stream.of(
                                ".claude/sessions/",
                                ".claude/skills/learned/",
                                ".claude/memory/topics/",
                                "shop/MEMORY-")
                        .forEach(place ->
                                Home.write(home.folder.resolve(place + count.incrementAndGet() + ".md"), text)));
        variants(
                        "{\"content\": {\"title\": \"t\"}, \"scope\": {\"path\": \"/x\"}, \"metadata\": {\"confidence\": 0.5}}")
                .forEach(text -> Home.write(
                        home.claude().resolve("memory/memories/global/" + count.incrementAndGet() + ".json"), text));
        assertThat(capped("", "import", "--json").json().path("sources")).hasSizeGreaterThanOrEqualTo(4);
    }
}
