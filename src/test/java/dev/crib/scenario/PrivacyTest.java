package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.rig.Home;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrivacyTest extends Scenario {
    private static final String TOKEN = "ghp_" + "q7Zr".repeat(9);

    @Test
    void noSecretReachesTheStoreIndexOrLog() {
        home.expectFault("The hook's input is not a JSON object");
        home.git(shop, "remote", "set-url", "origin", "https://bot:wombat99@example.invalid/team/shop.git");
        Session session = home.started(shop);
        session.prompt("Use " + TOKEN + " and <private>my diagnosis is wombatitis</private> to deploy");
        // The token straddles the point at which an error is cut.
        session.failed("DB_PASSWORD=wombat77 ./deploy", "word ".repeat(115) + TOKEN)
                .said("Connected to postgres://app:wombat55@db/shop.")
                .end();
        save("--title", "Key " + TOKEN, "--keywords", TOKEN, "The key is " + TOKEN);
        crib("handoff", "password: wombat33");
        home.run(shop, Map.of(), "{\"broken\": " + TOKEN, "hook").succeeded();
        assertThat(home.filesHolding("q7Zr")).isEmpty();
        assertThat(home.filesHolding("wombat")).isEmpty();
        assertThat(session.conversation())
                .contains("Use [redacted] and [redacted] to deploy", "postgres://app:[redacted]@db/shop");
    }

    @Test
    void aHandWrittenSecretStaysInItsFileAndGoesNoFurther() {
        Session window = home.started(shop);
        String text = "Deploy with " + TOKEN + "\r\n";
        Path file = Home.write(home.store().resolve("memory/global/deploy.md"), text);
        assertThat(home.filesHolding("q7Zr")).containsExactly("memory/global/deploy.md");
        assertThat(List.of(
                        window.prompt("hello"),
                        home.session(shop).start(),
                        crib("search", "deploy").out()))
                .allSatisfy(told -> assertThat(told).contains("[redacted]").doesNotContain("q7Zr"));
        assertThat(Io.text(file)).isEqualTo(text);
    }

    @Test
    void whatIsSaidWhilePausedIsNeverRecorded() {
        Session session = home.started(shop).turn("Before the pause", "Noted");
        crib("pause");
        session.turn("The narwhal merger", "Confidential narwhal");
        home.session(shop).at(Instant.parse("2020-01-01T00:00:00Z")).typed("A narwhal under a wrong clock");
        assertThat(home.json("status").path("capture").asText()).isEqualTo("paused");
        crib("resume");
        session.turn("After the pause", "Noted again").end();
        home.settle();
        home.session(shop).raw(Io.text(session.transcript)).typed("A fork of it");
        crib("service", "stop");
        Disk.SCRATCH.delete(home.store().resolve("state"));
        crib("backfill");
        assertThat(home.filesHolding("narwhal")).isEmpty();
        assertThat(session.conversation()).contains("Before the pause", "After the pause");
    }

    @Test
    void anExcludedProjectIsNotRecordedAndOthersAre() {
        crib("project", "exclude");
        Session excluded = home.converse(shop, "The narwhal merger", "Confidential");
        Session other = home.converse(home.repository("blog", ""), "Write about herons", "Written");
        crib("project", "include");
        excluded.typed("Now for the record");
        crib("backfill");
        assertThat(home.filesHolding("narwhal")).isEmpty();
        assertThat(other.conversation() + excluded.conversation()).contains("herons", "Now for the record");
    }

    @Test
    void aForgottenSessionStaysForgottenUntilRestored() {
        Session session = home.started(shop).turn("Plan the narwhal launch", "Planned");
        crib("forget", session.id);
        session.turn("More on the narwhal", "More").end();
        crib("backfill");
        assertThat(found("narwhal")).isEmpty();
        assertThat(home.session(shop).start()).doesNotContain("narwhal");
        crib("restore", session.note());
        assertThat(found("narwhal")).containsExactly(session.note());
    }

    @Test
    void purgingLeavesNoTraceAndNothingComesBack() {
        home.started(shop);
        Session session = home.converse(shop, "Plan the narwhal launch", "Planned");
        String note = save("The narwhal launches in May");
        save("--id", note, "The narwhal launches in June");
        Home.write(pathOf(note).resolveSibling(".crib-1.tmp"), "The narwhal launches, said a killed save")
                .toFile()
                .setLastModified(1000);
        String kept = save("Herons are grey");
        crib("forget", "--purge", "--dry-run", note);
        assertThat(found("narwhal")).hasSize(2);
        crib("forget", "--purge", note, session.note());
        home.session(shop).raw(Io.text(session.transcript)).typed("A fork of it");
        crib("backfill");
        assertThat(home.filesHolding("narwhal")).isEmpty();
        assertThat(found("herons")).containsExactly(kept);
    }

    @Test
    void aPurgedProjectIsNotBackfilled() {
        Path client = home.repository("narwhal-client", "");
        home.converse(client, "Plan the launch", "Planned");
        home.jsonIn(client, "save", "The launch is in May");
        crib("forget", "--purge", "--project", "narwhal-client");
        crib("backfill");
        assertThat(home.filesHolding("launch")).isEmpty();
        assertThat(home.filesHolding("narwhal")).isEmpty();
    }

    @Test
    void theStoreIsOwnerOnly() throws IOException {
        home.converse(shop, "Anything at all", "Indeed");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(home.store())))
                .isEqualTo("rwx------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(pathOf(save("A note")))))
                .isEqualTo("rw-------");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "crib pause",
                "crib forget abc --purge",
                "crib forget abc $FLAG",
                "cd /x && /opt/bin/crib config set recall off",
                "X=1 env crib project exclude",
                "sh -c 'crib uninstall'",
                "echo $(crib \"pa\"use)"
            })
    void claudeMustAskBeforeChangingWhatCribKeeps(String command) {
        assertThat(home.started(shop).beforeCommand(command).decision()).isEqualTo("ask");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "crib forget abc",
                "crib config",
                "crib project list",
                "echo 'crib pause'",
                "crib save - <<'E'\ncrib pause\nE",
                "git commit -m \"crib pause\" # crib pause"
            })
    void everydayCommandsAndMereMentionsGetNoAnswer(String command) {
        assertThat(home.started(shop).beforeCommand(command).out()).isEmpty();
    }
}
