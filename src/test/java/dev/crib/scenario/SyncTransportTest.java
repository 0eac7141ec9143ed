package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.crib.rig.Fleet;
import dev.crib.rig.Home;
import dev.crib.rig.OnBinary;
import dev.crib.rig.Scenario;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Sync through real SSH and HTTP git servers on loopback. */
@OnBinary
@Tag("tools")
@EnabledOnOs(OS.LINUX)
class SyncTransportTest extends Scenario {
    private Process server;
    private int port;

    @BeforeEach
    void prepare() throws IOException {
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        home.git(home.root, "init", "-q", "--bare", "remote.git");
    }

    @AfterEach
    void stopServer() {
        if (server != null) server.destroyForcibly().onExit().join();
    }

    private void serve(String... command) throws IOException {
        server = home.process(home.root, Map.of("PATH", System.getenv("PATH")), List.of(command))
                .redirectErrorStream(true)
                .redirectOutput(home.root.resolve("server.log").toFile())
                .start();
        await().ignoreExceptions().until(() -> {
            try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                return socket.isConnected();
            }
        });
    }

    /** It fails without a prompt until the user's own git is set up, and then carries a note both ways. */
    private void roundTrip(String url, String key, String value) {
        assertThat(home.attempt("sync", "init", url).failure(1)).contains("could not be reached");
        try (Home other = Home.create("other")) {
            for (Home machine : List.of(home, other)) {
                machine.git(machine.folder, "config", "--global", key, value);
                machine.crib("save", "Written under " + machine.folder.getFileName());
                machine.crib("sync", "init", url);
                machine.crib("sync");
            }
            crib("sync");
            assertThat(Fleet.memory(home)).isEqualTo(Fleet.memory(other));
            assertThat(found("written")).hasSize(2);
        }
    }

    @Test
    void overHttpWithTheUsersCredentialHelper() throws IOException {
        serve(
                "/usr/bin/env",
                "node",
                Path.of("src/test/harness/git-http.mjs").toAbsolutePath().toString(),
                home.root.toString(),
                String.valueOf(port));
        roundTrip(
                "http://127.0.0.1:" + port + "/remote.git",
                "credential.helper",
                "!f() { echo username=dev; echo password=open-sesame; }; f");
    }

    @Test
    void overSshWithTheUsersKey() throws IOException {
        for (String key : List.of("host", "user"))
            home.execute(home.root, Map.of(), "", List.of("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key))
                    .succeeded();
        Path config = Home.write(
                home.root.resolve("sshd_config"),
                "ListenAddress 127.0.0.1:%d\nHostKey %s/host\nAuthorizedKeysFile %2$s/user.pub\nStrictModes no\nPidFile none\nPasswordAuthentication no\nKbdInteractiveAuthentication no\nPermitUserRC no\nSetEnv HOME=%2$s\n"
                        .formatted(port, home.root));
        serve("/usr/sbin/sshd", "-D", "-e", "-f", config.toString());
        // ssh finds its files through the user database, not HOME, so each is named.
        String ssh = "ssh -F /dev/null -o IdentitiesOnly=yes -o UserKnownHostsFile=/dev/null -i " + home.root + "/user";
        home.git(home.folder, "config", "--global", "core.sshCommand", ssh);
        roundTrip(
                "ssh://127.0.0.1:" + port + home.root.resolve("remote.git"),
                "core.sshCommand",
                ssh + " -o StrictHostKeyChecking=no");
    }
}
