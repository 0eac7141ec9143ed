package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.rig.Home;
import dev.crib.rig.OnBinary;
import dev.crib.rig.Scenario;
import dev.crib.rig.Secrets;
import dev.crib.rig.Session;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Crib under load, kills and a failing machine. {@code -Dcrib.long} runs each at full length. */
@OnBinary
@Tag("tools")
@EnabledOnOs(OS.LINUX)
class FaultsTest extends Scenario {
    private static final boolean LONG = Boolean.getBoolean("crib.long");

    private static <T> List<T> atOnce(int count, IntFunction<T> work) {
        try (var threads = Executors.newFixedThreadPool(count)) {
            return IntStream.range(0, count)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> work.apply(i), threads))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        }
    }

    private String everything() {
        return String.join("\n", Home.snapshot(home.store().resolve("memory")).values());
    }

    @ParameterizedTest
    @ValueSource(strings = {"on", "off"})
    void fiftyWindowsAtOnceLoseNothingAndHearEachHandoffOnce(String service) {
        crib("config", "set", "service", service);
        List<Session> windows = atOnce(50, _ -> home.started(shop));
        List<StringBuilder> told = atOnce(50, i -> {
            Session window = windows.get(i);
            window.crib("save", "Finding number " + i);
            if (i % 10 == 0) window.crib("handoff", "Baton" + i + "x is yours");
            var heard = new StringBuilder(window.prompt("go on"));
            window.said("Reply " + i + "x").stop();
            return heard.append(window.beforeCommand("ls").context());
        });
        home.settle();
        for (int i = 0; i < 50; i++) {
            for (String more = "?"; !more.isEmpty(); told.get(i).append(more))
                more = windows.get(i).beforeCommand("ls").context();
            for (int author = 0; author < 50; author += 10)
                assertThat(told.get(i).toString().split("Baton" + author + "x", -1))
                        .as("window %d, baton %d", i, author)
                        .hasSize(author == i ? 1 : 2);
        }
        windows.forEach(Session::end);
        assertThat(listed("--kind", "fact")).hasSize(50);
        assertThat(listed("--kind", "session")).hasSize(50);
    }

    @Test
    void killsAtRandomMomentsLoseNothingThatWasAcknowledged() {
        var random = new Random(11);
        var owed = new ArrayList<String>();
        home.git(home.root, "init", "-q", "--bare", "remote.git");
        crib("sync", "init", home.root.resolve("remote.git").toString());
        Session session = home.started(shop);
        int rounds = 0;
        // A command that ends before its kill does not count.
        for (int kills = 0; kills < (LONG ? 500 : 24); rounds++) {
            int round = rounds;
            String mark = "mark" + round + "x";

            if (round % 6 != 0) owed.add(mark);
            boolean survived =
                    switch (round % 6) {
                        case 0 -> home.kill(random, "save", "Saved " + mark) && owed.add(mark);
                        case 1 -> {
                            session.typed("Asked " + mark).said("Answered.");
                            yield home.kill(random, "backfill");
                        }
                        case 2 -> {
                            crib("service", "start");
                            long pid = home.json("service").path("pid").asLong();
                            session.turn("Asked " + mark, "Answered.");
                            LockSupport.parkNanos(90_000_000 + random.nextInt(150_000_000));
                            yield !ProcessHandle.of(pid).orElseThrow().destroyForcibly();
                        }
                        case 3 -> {
                            Stream.of("a", "b")
                                    .forEach(copy -> Home.write(
                                            home.store().resolve("memory/global/notes/" + mark + copy + ".md"),
                                            "Twice " + mark));
                            yield home.kill(random, "tidy", "--apply");
                        }
                        case 4 -> {
                            Home.write(
                                    home.claude().resolve("skills/learned/" + mark + ".md"),
                                    "# Lesson\n**Project:** shop\nImported " + mark);
                            yield home.kill(random, "import");
                        }
                        default -> {
                            save("Synced " + mark);
                            yield home.kill(random, "sync");
                        }
                    };
            if (!survived) kills++;
        }
        Stream.of("backfill", "import", "sync").forEach(this::crib);
        assertThat(owed)
                .allSatisfy(
                        mark -> assertThat(found("\"" + mark + "\"")).as(mark).isNotEmpty());
        assertThat(session.conversation().lines().filter(line -> line.startsWith("User")))
                .doesNotHaveDuplicates()
                .hasSize((rounds + 4) / 6 + (rounds + 3) / 6);
        assertThat(listed("--kind", "lesson")).hasSize((rounds + 1) / 6);
        assertThat(home.json("status").path("problems")).isEmpty();
    }

    /** Runs a script as root of a private user and mount namespace, with the program as {@code crib}. */
    private String inNamespace(String script) {
        Session session =
                home.session(shop).typed("Count the guillemots on the cliff").said("There are nine.");
        Map<String, String> variables = Map.of(
                "CRIB",
                Home.BINARY,
                "STORE",
                home.store().toString(),
                "START",
                session.payload("SessionStart", Json.object()),
                "STOP",
                session.payload("Stop", Json.object()));
        String prelude =
                "exec 2>&1; crib() { \"$CRIB\" \"$@\"; echo \"exit $?\"; }; hook() { printf %s \"$1\" | crib hook; }; mkdir -p \"$STORE\"; trap 'crib service stop' EXIT\n";
        return home.execute(shop, variables, "", List.of("unshare", "-rm", "sh", "-c", prelude + script))
                .succeeded()
                .out();
    }

    @Test
    void aFullDiskRefusesClearlyBlocksNothingAndIsCaughtUpWith() {
        assertThat(inNamespace("""
                mount -t tmpfs -o size=2m none "$STORE"; crib save "Herons are grey"; hook "$START"; crib service start
                cat /dev/zero > "$STORE/filler"; crib save "Egrets are white"; hook "$STOP"; hook "$START"; crib search herons
                rm "$STORE/filler"; hook "$STOP"; crib search guillemots"""))
                .containsSubsequence(
                        "Saved",
                        "exit 0",
                        "crib: ",
                        "No space left on device",
                        "exit 1",
                        "exit 0",
                        "Crib",
                        "No space left",
                        "exit 0",
                        "«Herons»",
                        "«guillemots»");
    }

    @Test
    void aReadOnlyStoreCanStillBeRead() {
        assertThat(inNamespace("""
                crib save "Herons are grey"; mount --bind "$STORE" "$STORE"; mount -o remount,bind,ro "$STORE"
                crib save "Egrets are white"; hook "$START"; hook "$STOP"; crib search herons"""))
                .containsSubsequence(
                        "Saved",
                        "Read-only file system",
                        "exit 1",
                        "Crib is not recording",
                        "exit 0",
                        "exit 0",
                        "«Herons»",
                        "exit 0");
    }

    @Test
    void withNoWatchesLeftEditsAreStillFound() {
        assertThat(inNamespace("""
                echo 1 > /proc/sys/user/max_inotify_watches; crib save --global "Herons are grey"; crib service start
                echo "A puffin" > "$STORE/memory/global/notes/hand.md"; crib search puffin; cat "$STORE/state/crib.log"
                """)).contains("is running", "«puffin»", "cannot be watched");
    }

    @Test
    void timesFromAClockThatJumpedBreakNothing() {
        Session session = home.started(shop)
                .at(Instant.parse("2090-01-01T00:00:00Z"))
                .turn("Asked in the far future", "Answered then");
        String id = save("Herons are grey");
        crib("service", "stop");
        Home.write(home.store().resolve("state/service.attempts"), "\n");
        Io.files(home.store())
                .forEach(file -> file.toFile()
                        .setLastModified(Instant.parse("2090-01-01T00:00:00Z").toEpochMilli()));
        session.at(Instant.parse("2001-01-01T00:00:00Z"))
                .turn("Asked in the past", "Answered back then")
                .end();
        assertThat(session.conversation()).contains("far future", "in the past");
        assertThat(home.session(shop).start()).contains(id);
        await().until(() -> home.json("service").path("running").asBoolean());
    }

    @Test
    void noneOfManySecretsReachesTheStoreIndexLogPageOrGit() {
        home.git(home.root, "init", "-q", "--bare", "remote.git");
        crib("config", "set", "sync.conversations", "on");
        crib("sync", "init", home.root.resolve("remote.git").toString());
        Session session = home.started(shop);
        for (Secrets.Secret secret : Secrets.all()) {
            session.prompt("No, use this:\n" + secret.text());
            session.failed("run " + secret.text(), "unknown flag: --x\n" + secret.text())
                    .said("It says:\n" + secret.text());
            home.run(shop, Map.of(), secret.text(), "save", "-").succeeded();
        }
        session.said(
                        "See 394f81f2c1d0a9e8b7c6d5e4f3a2b1c0d9e8f7a6, 0276a600-2f22-4d2b-844c-3feb9c5aa108 and /srv/app/token.txt")
                .end();
        crib("view", "--no-open");
        crib("sync");
        String stored = Text.lower(String.join("\n", Home.snapshot(home.store()).values())
                + home.git(home.root.resolve("remote.git"), "log", "--all", "-p"));
        assertThat(Secrets.all())
                .hasSizeGreaterThan(50)
                .filteredOn(secret -> stored.contains(Text.lower(secret.telltale())))
                .isEmpty();
        assertThat(Stream.of(
                        "394f81f2c1d0a9e8b7c6d5e4f3a2b1c0d9e8f7a6",
                        "0276a600-2f22-4d2b-844c-3feb9c5aa108",
                        "/srv/app/token.txt"))
                .allSatisfy(text -> assertThat(found('"' + text + '"')).containsExactly(session.note()));
        assertThat(everything()).contains(Redactor.MARK);
    }

    @Test
    void aSoakLeavesMemoryThreadsAndDescriptorsFlat() {
        save("Stripe webhooks are retried for three days");
        crib("service", "start");
        Path process = Path.of("/proc/" + home.json("service").path("pid").asLong());
        var samples = new ArrayList<List<Long>>();
        for (int stretch = 0; stretch < 4; stretch++) {
            for (int sessions = 0; sessions < (LONG ? 100 : 1); sessions++) {
                Session session = home.started(shop);
                String calls =
                        "for i in $(seq 124); do printf %s \"$1\" | \"$0\" hook; printf %s \"$2\" | \"$0\" hook; done";
                home.execute(
                                shop,
                                session.variables,
                                "",
                                List.of(
                                        "bash",
                                        "-c",
                                        calls,
                                        Home.BINARY,
                                        session.payload(
                                                "UserPromptSubmit",
                                                Json.object().put("prompt", "are stripe webhooks retried")),
                                        session.payload(
                                                "PreToolUse",
                                                Session.tool(
                                                        "Bash", Json.object().put("command", "ls")))))
                        .succeeded();
                session.typed("Soak").end();
            }
            Function<String, Long> status = field -> Long.valueOf(
                    Io.text(process.resolve("status")).replaceAll("(?s).*" + field + ":\\s*(\\d+).*", "$1"));
            samples.add(List.of(status.apply("RssAnon") / 1024, status.apply("Threads"), (long)
                    Io.names(process.resolve("fd")).size()));
        }
        System.out.println("Soak, as MB, threads and descriptors after each quarter: " + samples);
        IntStream.range(0, 3)
                .forEach(measure -> assertThat(samples.getLast().get(measure))
                        .as("%s", samples)
                        .isLessThanOrEqualTo(samples.get(1).get(measure) + (measure == 0 ? 30 : 8)));
    }
}
