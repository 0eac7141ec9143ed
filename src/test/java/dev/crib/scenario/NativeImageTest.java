package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.base.system.Io;
import dev.crib.rig.Home;
import dev.crib.rig.OnBinary;
import dev.crib.rig.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.NIOFSDirectory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What can go wrong only once the program is an image. */
@OnBinary
class NativeImageTest extends Scenario {
    @Test
    void aProjectsQuarkusSettingsDoNotReachTheService() throws IOException {
        Home.write(shop.resolve(".env"), "QUARKUS_LOG_LEVEL=no-such-level\nCRIB_TIMING_GATHER=never\n");
        Home.write(shop.resolve("config/application.properties"), "quarkus.shutdown.timeout=never\n");
        Path output = home.root.resolve("output");
        Process service = home.process(
                        shop,
                        Map.of(
                                "QUARKUS_THREAD_POOL_CORE_THREADS",
                                "many",
                                "QUARKUS_LOG_LEVEL",
                                "DEBUG",
                                "QUARKUS_PROFILE",
                                "dev",
                                "QUARKUS_CONFIG_LOCATIONS",
                                shop.resolve("config/application.properties").toString()),
                        List.of(Home.BINARY, "serve"))
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> !service.isAlive()
                            || home.json("service").path("running").asBoolean());
            assertThat(Io.text(output)).isEmpty();
            assertThat(home.json("service").path("pid").asLong()).isEqualTo(service.pid());
        } finally {
            service.destroyForcibly().onExit().join();
        }
    }

    @Test
    void argumentsThatLookLikeRuntimeOptionsAreText() {
        assertThat(crib("show", save("--", "-Xmx1k", "-Dx=1", "-XX:+PrintGC", "@file"))
                        .out())
                .contains("-Xmx1k -Dx=1 -XX:+PrintGC @file");
    }

    @Test
    @Tag("tools")
    @EnabledOnOs(OS.LINUX)
    void nothingOutsideTheGivenHomeIsTouched() {
        Path trace = home.root.resolve("trace");
        Path local = home.repository("local", "");
        home.execute(
                        local,
                        Map.of(),
                        "",
                        List.of(
                                "strace",
                                "-f",
                                "-e",
                                "trace=file",
                                "-o",
                                trace.toString(),
                                Home.BINARY,
                                "save",
                                "Opens the repository"))
                .succeeded();
        String accountHome = System.getProperty("user.home");
        assertThat(Io.text(trace))
                .contains(local + "/.git/objects")
                .doesNotContain(accountHome + "/.gitconfig", accountHome + "/.config", accountHome + "/.claude");
    }

    @Test
    void nothingRandomOrTimelyIsFrozenIntoTheImage() {
        Instant before = Instant.now().minusSeconds(1);
        JsonNode first = home.json("save", "The same words");
        try (Home other = Home.create("other")) {
            assertThat(other.json("save", "The same words").path("id")).isNotEqualTo(first.path("id"));
            assertThat(segmentId(other)).isNotEqualTo(segmentId(home));
        }
        assertThat(Instant.parse(first.path("created").asText())).isAfter(before);
        home.variables.put("TZ", "Asia/Tokyo");
        Home.write(
                home.store().resolve("memory/global/dated.md"),
                "---\nid: dated\ncreated: 2026-03-05 09:00\n---\nDated");
        assertThat(home.json("show", "dated").path("created").asText()).isEqualTo("2026-03-05T00:00:00Z");
    }

    private static String segmentId(Home home) {
        Path index = Io.list(home.store().resolve("state")).stream()
                .filter(folder -> Io.name(folder).startsWith("index"))
                .findFirst()
                .orElseThrow();
        return Io.get(() -> {
            try (var directory = new NIOFSDirectory(index)) {
                return HexFormat.of()
                        .formatHex(SegmentInfos.readLatestCommit(directory)
                                .info(0)
                                .info
                                .getId());
            }
        });
    }

    @Test
    void pathsInAnyScriptWorkWithNoLocale() {
        moveInto("家 😀");
        Path project = home.repository("專案", "");
        home.converse(project, "請修正結帳流程的逾時問題", "已經修正結帳流程的逾時。");
        assertThat(home.session(project).start()).contains("專案", "已經修正");
    }
}
