package dev.crib.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.crib.base.system.Connection;
import dev.crib.base.system.Io;
import dev.crib.base.system.Locks;
import dev.crib.base.system.Protocol;
import dev.crib.base.system.ServiceClient;
import dev.crib.base.text.Json;
import dev.crib.rig.Home;
import dev.crib.rig.OnBinary;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnBinary
@EnabledOnOs(OS.LINUX)
class ServiceTest extends Scenario {
    private long running() {
        return await().atMost(Duration.ofSeconds(30))
                .until(() -> home.json("service").path("pid").asLong(), pid -> pid > 0);
    }

    private List<Long> services() {
        String mark = "CRIB_HOME=" + home.store() + "\0";
        return ProcessHandle.allProcesses()
                .map(ProcessHandle::pid)
                .filter(pid -> {
                    try {
                        return Io.text(Path.of("/proc/" + pid + "/environ")).contains(mark);
                    } catch (UncheckedIOException _) {
                        return false;
                    }
                })
                .toList();
    }

    @Test
    void twentyStartsGiveOneProcessAndARestartLeavesNoneBehind() {
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            assertThat(IntStream.range(0, 20)
                            .mapToObj(i -> CompletableFuture.supplyAsync(
                                    () -> i % 2 == 0
                                            ? home.session(shop).hook("SessionStart", Json.object())
                                            : crib("service", "start"),
                                    threads))
                            .toList())
                    .allSatisfy(start -> assertThat(start.join().exit()).isZero());
        }
        await().untilAsserted(() -> assertThat(services()).containsExactly(running()));
        long first = running();
        crib("service", "restart");
        await().untilAsserted(
                        () -> assertThat(services()).containsExactly(running()).doesNotContain(first));
        crib("service", "stop");
        await().untilAsserted(() -> assertThat(services()).isEmpty());
    }

    @Test
    void itInheritsNoSecretAndOpensNoPort() {
        home.variables.put("ANTHROPIC_API_KEY", "must-not-travel");
        home.started(shop);
        Path process = Path.of("/proc/" + running());
        assertThat(Io.text(process.resolve("environ"))).doesNotContain("must-not-travel");
        List<String> sockets = Io.list(process.resolve("fd")).stream()
                .filter(Files::exists)
                .map(fd -> Io.get(() -> Files.readSymbolicLink(fd)).toString())
                .filter(target -> target.startsWith("socket:"))
                .map(target -> " " + target.replaceAll("\\D", "") + " ")
                .toList();
        String internet = Stream.of("tcp", "tcp6", "udp", "udp6")
                .map(table -> Io.text(process.resolve("net").resolve(table)))
                .collect(joining());
        assertThat(sockets).isNotEmpty().noneMatch(internet::contains);
    }

    @Test
    void theSocketIsOwnerOnlyAndWorksUnderALongHome() throws IOException {
        moveInto("a very long name ".repeat(10).strip());
        home.started(shop);
        running();
        Path socket = home.store().resolve("state/socket").toRealPath();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket)))
                .isEqualTo("rw-------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket.getParent())))
                .isEqualTo("rwx------");
        crib("service", "stop");
        assertThat(socket.getParent()).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-KILL", "-STOP"})
    void aDeadOrFrozenServiceIsReplacedAndTheHookStillAnswers(String signal) {
        save("Herons are grey");
        crib("service", "start");
        long first = running();
        home.execute(shop, Map.of(), "", List.of("sh", "-c", "kill " + signal + " " + first))
                .succeeded();
        assertThat(home.session(shop).start()).contains("Herons are grey");
        assertThat(running()).isNotEqualTo(first);
        await().untilAsserted(() -> assertThat(services()).hasSize(1));
    }

    @Test
    void aNewerProgramRetiresAnOlderServiceAndNeverTheReverse() throws IOException {
        crib("service", "start");
        assertThat(retiresFor(1)).isFalse();
        assertThat(retiresFor(Long.MAX_VALUE)).isTrue();
        await().untilAsserted(() -> assertThat(services()).isEmpty());
    }

    @Test
    void aClientThatHangsUpDoesNotEndTheService() throws IOException {
        crib("service", "start");
        long first = running();
        for (int i = 0; i < 20; i++) {
            try (var channel =
                    SocketChannel.open(UnixDomainSocketAddress.of(home.store().resolve("state/socket")))) {
                channel.shutdownInput();
                channel.write(new Protocol.Request(1, Protocol.Verb.PING, Map.of(), ByteBuffer.allocate(0)).encode());
            }
            assertThat(running()).isEqualTo(first);
        }
    }

    private boolean retiresFor(long build) throws IOException {
        try (var connection = new Connection(
                SocketChannel.open(UnixDomainSocketAddress.of(home.store().resolve("state/socket"))),
                Duration.ofSeconds(10))) {
            connection.write(
                    new Protocol.Request(build, Protocol.Verb.PING, Map.of(), ByteBuffer.allocate(0)).encode());
            return ServiceClient.reply(connection).isEmpty();
        }
    }

    @Test
    void itExitsWhenItsStoreIsRemoved() throws IOException {
        crib("service", "start");
        home.settle();
        Files.move(home.store(), home.root.resolve("taken away"));
        await().untilAsserted(() -> assertThat(services()).isEmpty());
        assertThat(home.store()).doesNotExist();
    }

    @Test
    void aReplyThatReachesTheTranscriptAfterStopIsStillCaptured() {
        crib("service", "start");
        Session session = home.started(shop).typed("Is the last message kept?").stop();
        home.settle();
        session.said("It arrived late.");
        await().untilAsserted(() -> assertThat(session.conversation()).contains("It arrived late."));
    }

    @Test
    void aNoticeThatWasNotPrintedIsDeliveredAgain() {
        crib("service", "start");
        Session window = home.started(shop);
        crib("handoff", "Finish the refunds");
        home.execute(
                        shop,
                        window.variables,
                        window.payload("UserPromptSubmit", Json.object()),
                        List.of("sh", "-c", "\"$0\" hook >/dev/full", Home.BINARY))
                .succeeded();
        await().untilAsserted(
                        () -> assertThat(window.beforeCommand("ls").context()).contains("Finish the refunds"));
    }

    @Test
    void beingTerminatedRemovesTheSocket() {
        crib("service", "start");
        ProcessHandle.of(running()).orElseThrow().destroy();
        await().untilAsserted(() -> assertThat(services()).isEmpty());
        assertThat(home.store().resolve("state/socket")).doesNotExist();
    }

    @Test
    void aHookWhoseReaderHasGoneStillEndsWell() throws IOException {
        home.expectFault("Broken pipe");
        save("Herons are grey");
        Process hook =
                home.process(shop, Map.of(), List.of(Home.BINARY, "hook")).start();
        hook.getInputStream().close();
        try (var input = hook.getOutputStream()) {
            input.write(
                    home.session(shop).payload("SessionStart", Json.object()).getBytes(UTF_8));
        }
        assertThat(hook.onExit().join().exitValue()).isZero();
    }

    @Test
    void aPromptIsAnsweredWhileAnotherProcessWritesTheIndex() {
        save("Stripe webhooks are retried for three days");
        crib("service", "start");
        Session window = home.started(shop);
        save("--global", "Herons are grey");
        Locks.run(home.store().resolve("local/index.lock"), () -> {
            Home.write(home.store().resolve("memory/global/notes/hand.md"), "A puffin");
            assertThat(window.prompt("go on")).contains("Herons are grey");
        });
        await().untilAsserted(
                        () -> assertThat(window.beforeCommand("ls").context()).contains("A puffin"));
    }

    @Test
    void anIdleServiceMergesTheIndexAndLosesNothing() {
        crib("service", "start");
        var random = new Random(3);
        for (int note = 0; note < 8; note++)
            home.run(
                            shop,
                            Map.of(),
                            random.longs(8000)
                                    .mapToObj(Long::toHexString)
                                    .collect(joining(" ", "Batch" + note + "x. ", "")),
                            "save",
                            "-")
                    .succeeded();
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(Io.names(home.store().resolve("state/index-3")))
                        .filteredOn(name -> name.endsWith(".si"))
                        .hasSizeLessThanOrEqualTo(4));
        IntStream.range(0, 8)
                .forEach(note -> assertThat(found("\"batch" + note + "x\"")).hasSize(1));
    }

    @Test
    void theLogRotates() {
        Path log = Home.write(home.store().resolve("state/crib.log"), "x".repeat(2 << 20));
        crib("service", "start");
        await().untilAsserted(
                        () -> assertThat(Io.text(log)).hasSizeLessThan(1000).contains("started"));
        assertThat(log.resolveSibling("crib.log.1")).exists();
    }
}
