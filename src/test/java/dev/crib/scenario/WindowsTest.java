package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.rig.Home;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WindowsTest extends Scenario {
    private String nextHook(Session session) {
        home.settle();
        return session.beforeCommand("ls").context();
    }

    @Test
    void everyOtherWindowGetsAHandoffOnceAndItsAuthorNever() {
        Session author = home.started(shop);
        List<Session> others = List.of(home.started(shop), home.started(shop));
        Session stranger = home.started(home.repository("blog", ""));
        author.crib("handoff", "Totals are fixed.\nNext: tax rounding");
        for (Session other : others) {
            assertThat(other.prompt("Totals are fixed?"))
                    .containsOnlyOnce("Next: tax rounding")
                    .contains(author.id.substring(0, 8));
            assertThat(other.prompt("Totals are fixed?") + nextHook(other)).isEmpty();
        }
        assertThat(author.prompt("Totals are fixed?") + nextHook(author) + nextHook(stranger))
                .isEmpty();
    }

    @Test
    void aWindowOnAnotherBranchGetsAPointer() {
        home.git(shop, "worktree", "add", "-q", "../tax", "-b", "tax");
        Session elsewhere = home.started(home.folder.resolve("tax"));
        home.started(shop).crib("handoff", "Totals are fixed.\nNext: the header");
        assertThat(List.of(
                        nextHook(elsewhere),
                        home.session(home.folder.resolve("tax")).start()))
                .allSatisfy(told -> assertThat(told)
                        .contains("on branch main: Totals are fixed")
                        .doesNotContain("the header"));
    }

    @Test
    void handoffsAtTheSameMomentAreAllKept() {
        IntStream.range(0, 4).parallel().forEach(i -> crib("handoff", "The same words"));
        assertThat(home.json("handoff").path("handoffs")).hasSize(4);
    }

    @Test
    void readingNeverConsumesAHandoffButClosingAndExpiryEndIt() {
        String closed = home.json("handoff", "Finish the refunds").path("id").asText();
        Path expiring =
                Path.of(home.json("handoff", "Finish the invoices").path("path").asText());
        home.started(shop).end();
        assertThat(home.session(shop).start()).contains("refunds", "invoices");
        crib("handoff", "--close", closed);
        Home.write(expiring, Io.text(expiring).replaceFirst("expires: .*", "expires: 2020-01-01"));
        home.settle();
        assertThat(home.session(shop).start()).isEmpty();
    }

    @Test
    void noticesWaitForTheMainConversation() {
        Session window = home.started(shop);
        crib("handoff", "Finish the refunds");
        assertThat(window.hook(
                                "PreToolUse",
                                Session.tool("Bash", Json.object().put("command", "ls"))
                                        .put("agent_id", "a1"))
                        .out())
                .isEmpty();
        assertThat(nextHook(window.stop())).contains("Finish the refunds");
    }

    @Test
    void ofParallelHooksOnlyOneDeliversANotice() {
        Session window = home.started(shop);
        crib("handoff", "Finish the refunds");
        assertThat(IntStream.range(0, 6)
                        .parallel()
                        .mapToObj(_ -> window.beforeCommand("ls").context())
                        .filter(told -> !told.isEmpty()))
                .hasSize(1);
    }

    @Test
    void anEditIsAnnouncedOnceWithItsLines() throws IOException {
        Path file = pathOf(save("--title", "Ports", "Web is on 80\nAdmin is on 81"));
        Session window = home.started(shop);
        Files.move(
                Home.write(file.resolveSibling(".swap"), Io.text(file).replace("81", "8081")),
                file,
                StandardCopyOption.REPLACE_EXISTING);
        assertThat(nextHook(window))
                .contains("was: Admin is on 81", "now: Admin is on 8081")
                .doesNotContain("Web is on");
        assertThat(nextHook(window)).isEmpty();
    }

    @Test
    void whatChangesNothingCostsNothing() throws IOException {
        Path file = pathOf(save("Web is on 80"));
        Session window = home.started(shop);
        String text = Io.text(file);
        Home.write(file, text + "And more");
        home.settle();
        Home.write(file, text.replace("\n", "\r\n"));
        home.settle();
        Files.move(file, file.resolveSibling("renamed.md"));
        assertThat(nextHook(window)).isEmpty();
    }

    @Test
    void aFileThatIsEmptyForAMomentWhileItIsSavedIsNoNews() {
        Path file = pathOf(save("Web is on 80"));
        Session window = home.started(shop);
        String text = Io.text(file);
        Home.write(file, "");
        home.settle();
        Home.write(file, text);
        home.settle();
        assertThat(nextHook(window)).isEmpty();
    }

    @Test
    void aWindowIsToldOfOthersNotesAndNotOfItsOwn() {
        Session writer = home.started(shop);
        Session reader = home.started(shop);
        String id = writer.crib("save", "--json", "--global", "Use tabs")
                .json()
                .path("id")
                .asText();
        assertThat(nextHook(reader)).contains(id, "is new: Use tabs");
        writer.crib("forget", id);
        assertThat(nextHook(reader)).contains("was removed: Use tabs");
        assertThat(nextHook(writer)).isEmpty();
    }

    @Test
    void claudeCodesOwnMemoryIsAnnouncedAndSearchedButNeverWritten() {
        Session writer = home.started(shop);
        Session reader = home.started(shop);
        Path file = Home.write(
                writer.transcript.resolveSibling("memory/ci.md"),
                "---\nname: CI\nmetadata:\n  type: project\n---\nThe gannet runner is flaky.\n");
        assertThat(writer.hook(
                                "PostToolUse",
                                Session.tool("Write", Json.object().put("file_path", file.toString())))
                        .out())
                .isEmpty();
        await().untilAsserted(() -> assertThat(nextHook(reader)).contains("ci.md is new", "gannet"));
        assertThat(nextHook(writer)).isEmpty();
        assertThat(home.attempt("forget", found("gannet").getFirst()).failure(1))
                .contains("only reads");
    }
}
