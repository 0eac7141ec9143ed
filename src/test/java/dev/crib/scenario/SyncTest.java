package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.rig.Fleet;
import dev.crib.rig.Home;
import dev.crib.rig.OnBinary;
import dev.crib.rig.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("scenario")
class SyncTest {
    private static final String TOKEN = "ghp_" + "q7Zr".repeat(9);

    private final Fleet fleet = new Fleet(2);
    private final Home a = fleet.machines.get(0);
    private final Home b = fleet.machines.get(1);

    @AfterEach
    void close() {
        fleet.close();
    }

    private static Path note(Home machine, String name) {
        return machine.store().resolve("memory/global/notes/" + name + ".md");
    }

    private static List<String> found(Home machine, String query) {
        return machine.json("search", query).path("hits").findValuesAsText("id");
    }

    private void share(String name, String text) {
        Home.write(note(a, name), text);
        fleet.connect().syncAll();
    }

    @Test
    void twoStoresThatBothHadNotesMeetAndOnlySummariesTravel() {
        String first = a.json("save", "Herons are grey").path("id").asText();
        a.crib("save", "--id", first, "Herons are tall");
        a.converse(
                a.project(),
                "Count the egrets on the pond for me",
                "There are nine egrets. Of ibises, none came. " + "So it goes. ".repeat(40) + "A zebra passed.");
        String second = b.json("save", "Egrets are white").path("id").asText();
        a.crib("save", "--me", "Likes tea");
        b.crib("save", "--me", "Lives in Oslo");
        assertThat(a.crib("sync", "init", "--dry-run", fleet.remote.toString()).out())
                .contains("shop");
        assertThat(a.attempt("sync").failure(1)).contains("No remote is set");
        fleet.connect().syncAll();
        assertThat(found(b, "herons egrets")).hasSize(3).contains(first, second);
        assertThat(b.crib("brief").out()).contains("Likes tea", "Lives in Oslo");
        assertThat(fleet.history())
                .contains("Author: machine0", "Author: machine1")
                .doesNotContain("Herons are grey", "zebra", "core.md");
        assertThat(b.crib("sync", "log").out()).contains("machine0: ");
    }

    @Test
    void linesAndKeysMergeAndATrueConflictKeepsBothVersions() {
        share("ports", "---\nid: ports\ntopic: a\n---\n\nWeb 80\nAdmin 81\nMail 25\n");
        Home.write(note(a, "ports"), "---\nid: ports\ntopic: b\n---\n\nWeb 8080\nAdmin 81\nMail 25\nFrom a\n");
        Home.write(
                note(b, "ports"), "---\nid: ports\ntopic: a\nkind: rule\n---\n\nWeb 80\nAdmin 8181\nMail 25\nFrom b\n");
        fleet.syncAll();
        assertThat(note(a, "ports"))
                .hasContent(
                        "---\nid: ports\ntopic: b\nkind: \"rule\"\n---\n\nWeb 8080\nAdmin 8181\nMail 25\nFrom a\nFrom b\n");
        Home.write(note(a, "ports"), Io.text(note(a, "ports")).replace("Mail 25", "Mail kestrel"));
        Home.write(note(b, "ports"), Io.text(note(b, "ports")).replace("Mail 25", "Mail osprey"));
        a.crib("sync");
        assertThat(b.crib("sync").out()).contains("Both versions are kept");
        assertThat(b.crib("sync").out()).doesNotContain("Both versions");
        fleet.syncAll();
        assertThat(List.of(found(a, "kestrel"), found(a, "osprey")))
                .allSatisfy(hits -> assertThat(hits).hasSize(1))
                .doesNotHaveDuplicates();
        assertThat(fleet.history()).doesNotContain("<<<<", "====");
    }

    @Test
    void aRenameADeletionAndForgettingTravelAndAnEditFollowsItsFile() throws IOException {
        Stream.of("doomed", "spared", "moved").forEach(name -> Home.write(note(a, name), "The " + name + " note\n"));
        share("old", "---\nid: old\n---\nAn old decision\n");
        Files.delete(note(a, "doomed"));
        Files.delete(note(a, "spared"));
        Files.move(note(a, "moved"), note(a, "renamed"));
        a.crib("forget", "old");
        Stream.of("spared", "moved", "old")
                .forEach(name -> Home.write(note(b, name), Io.text(note(b, name)) + "Edited\n"));
        fleet.syncAll();
        assertThat(Io.names(note(b, "x").getParent())).containsExactlyInAnyOrder("spared.md", "renamed.md");
        assertThat(note(a, "renamed")).hasContent("The moved note\nEdited\n");
        assertThat(found(b, "decision")).isEmpty();
        assertThat(b.crib("list", "--archived").out()).contains("The doomed note");
    }

    @Test
    void aMissingFolderIsAnErrorAndRecoverMendsIt() {
        Stream.of("one", "two").forEach(name -> Home.write(note(a, name), name));
        share("three", "three");
        Disk.SCRATCH.delete(note(b, "x").getParent());
        assertThat(b.attempt("sync").failure(1)).contains("missing or empty", "crib recover");
        b.crib("recover");
        assertThat(Fleet.memory(b)).isEqualTo(Fleet.memory(a)).hasSize(4);
    }

    @Test
    void anEmptiedRemoteDeletesNothing() {
        share("one", "one");
        a.git(fleet.remote, "update-ref", "-d", "refs/heads/main");
        fleet.syncAll();
        assertThat(note(b, "one")).exists();
        assertThat(fleet.history()).contains("one.md");
    }

    @Test
    void codeWaitsForThePersonAndSecretsAndCribsOwnEntriesStay() {
        Home.write(
                a.claude().resolve("settings.json"),
                "{\"model\": \"opus\", \"env\": {\"KEY\": \"narwhal\"}, \"apiKeyHelper\": \"narwhal.sh\", \"permissions\": {\"deny\": [\"A\"]}}");
        Home.write(
                b.claude().resolve("settings.json"),
                "{\"env\": {\"KEY\": \"beluga\"}, \"permissions\": {\"deny\": [\"B\"]}}");
        Stream.of(
                        ".credentials.json",
                        "history.jsonl",
                        "projects/x/s.jsonl",
                        "backups/x",
                        "skills/s/.env",
                        "commands/x.md.bak")
                .forEach(name -> Home.write(a.claude().resolve(name), "narwhal"));
        assertThat(Home.write(a.claude().resolve("hooks/run.sh"), "echo hi")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        Home.write(a.claude().resolve("commands/leaky.md"), "Use " + TOKEN);
        Home.write(a.claude().resolve("CLAUDE.md"), "Be brief\n");
        fleet.machines.forEach(machine -> machine.crib("install"));
        assertThat(fleet.connect().machines.getFirst().crib("sync").out())
                .contains("claude/commands/leaky.md", "looks like a secret");
        assertThat(b.crib("sync").out())
                .contains("CLAUDE.md was changed", "crib sync accept", "claude/hooks/run.sh", "claude/settings.json");
        assertThat(b.claude().resolve("CLAUDE.md")).hasContent("Be brief");
        assertThat(b.claude().resolve("hooks")).doesNotExist();
        assertThat(b.crib("sync", "accept", "--dry-run").out()).contains("echo hi");
        Home.write(a.claude().resolve("hooks/run.sh"), "echo swapped");
        a.crib("sync");
        b.crib("sync", "accept");
        assertThat(b.claude().resolve("hooks")).doesNotExist();
        b.crib("sync", "accept");
        assertThat(b.claude().resolve("hooks/run.sh")).isExecutable();
        assertThat(Io.text(b.claude().resolve("settings.json")))
                .contains("opus", "beluga", "\"A\"", "\"B\"", "SessionStart", "Bash(crib save:*)");
        assertThat(fleet.history()).doesNotContain("narwhal", "beluga", "q7Zr", "SessionStart", "crib save", "save.md");
        assertThat(b.crib("sync").out()).isEqualTo("Nothing to send or receive.\n");
    }

    @Test
    void projectMemoryWaitsForTheCloneAndLandsUnderAnotherPath() {
        Path blog = a.repository("blog", "git@example.invalid:me/blog.git");
        Home.write(a.started(blog).transcript.resolveSibling("memory/MEMORY.md"), "- Posts are in Markdown\n");
        a.jsonIn(blog, "save", "The theme is custom");
        fleet.connect().machines.getFirst().crib("sync");
        assertThat(b.crib("recover", fleet.remote.toString()).out()).contains("waits until", "blog-");
        Session there = b.session(b.repository("code/site", "https://example.invalid/me/blog"));
        assertThat(there.start()).contains("The theme is custom");
        b.crib("sync");
        assertThat(there.transcript.resolveSibling("memory/MEMORY.md")).hasContent("- Posts are in Markdown");
    }

    @Test
    void clonesWithNoRemoteBecomeOneProject() {
        Path first = a.repository("notes", "");
        b.git(b.folder, "clone", "-q", first.toString(), "jottings");
        a.jsonIn(first, "save", "Herons are grey");
        b.jsonIn(b.folder.resolve("jottings"), "save", "Egrets are white");
        fleet.connect().syncAll();
        assertThat(a.jsonIn(first, "search", "herons egrets").path("hits")).hasSize(2);
        assertThat(Fleet.memory(a)).isEqualTo(Fleet.memory(b));
    }

    @Test
    void theTableCanBeTrimmedAndExtendedAndAnExcludedProjectStays() {
        a.crib("save", "The narwhal merger");
        a.crib("project", "exclude");
        Home.write(a.claude().resolve("agents/private.md"), "narwhal");
        Home.write(a.claude().resolve("output-styles/terse.md"), "Terse");
        a.crib("config", "set", "sync.exclude", "agents/private*");
        a.crib("config", "set", "sync.include", "output-styles");
        fleet.connect().machines.getFirst().crib("backup");
        assertThat(fleet.history()).contains("Terse").doesNotContain("narwhal", "shop");
        a.crib("config", "set", "sync.include", "projects");
        assertThat(a.attempt("sync").failure(1)).contains("may not travel");
    }

    @Test
    void aPurgeReachesEveryMachineEvenOneThatEditedTheNote() {
        share("plan", "---\nid: plan\ncreated: 2020-01-01\n---\nThe narwhal merger\n");
        Home.write(note(b, "plan"), Io.text(note(b, "plan")) + "and the beluga one\n");
        assertThat(a.crib("forget", "--purge", "plan").out()).contains("git history still holds it");
        fleet.syncAll();
        for (Home machine : fleet.machines) {
            assertThat(machine.filesHolding("narwhal")).isEmpty();
            assertThat(machine.git(
                            machine.store().resolve("state/remote.git"), "cat-file", "--batch-all-objects", "--batch"))
                    .doesNotContain("narwhal");
        }
        assertThat(fleet.history()).doesNotContain("beluga");
    }

    @Test
    void aLinkInTheRemoteOrHereNeverLeadsAWriteOutside() throws IOException {
        share("one", "one");
        Path clone = a.root.resolve("clone");
        Path outside = Files.createDirectory(b.root.resolve("outside"));
        a.git(a.root, "clone", "-q", "-b", "main", fleet.remote.toString(), "clone");
        Files.createSymbolicLink(clone.resolve("memory/global/link.md"), outside);
        Stream.of("memory/global/linked/x.md", "claude/.credentials.json", "local/guards.json", "README.md")
                .forEach(name -> Home.write(clone.resolve(name), "x"));
        a.git(clone, "add", "-A");
        a.git(clone, "commit", "-qm", "By hand");
        a.git(clone, "push", "-q");
        Files.createSymbolicLink(b.store().resolve("memory/global/linked"), outside);
        assertThat(b.json("sync").path("received")).isEmpty();
        assertThat(outside).isEmptyDirectory();
    }

    @Test
    void aRejectedPushIsNamedAndReportedOnceItKeepsFailing() {
        share("one", "one");
        Path hook = Home.write(fleet.remote.resolve("hooks/pre-receive"), "#!/bin/sh\necho over quota >&2; exit 1\n");
        assertThat(hook.toFile().setExecutable(true)).isTrue();
        Home.write(note(a, "two"), "two");
        assertThat(a.json("sync", "--dry-run").path("sent")).hasSize(1);
        for (int i = 0; i < 3; i++)
            assertThat(a.attempt("sync").failure(1)).contains("rejected the push", "over quota");
        assertThat(a.crib("brief").out()).contains("Sync keeps failing", "rejected");
        assertThat(a.crib("sync", "status").out()).contains("Ahead by 1 file", "Last failure");
        Disk.SCRATCH.delete(hook);
        a.crib("sync");
        assertThat(a.crib("brief").out()).doesNotContain("failing");
    }

    @Test
    void withNoRemoteAnEarlierVersionComesBack() {
        for (String port : List.of("80", "81", "82")) {
            Home.write(note(a, "port"), "---\nid: port\n---\nWeb is on " + port);
            a.settle();
        }
        assertThat(a.crib("restore", "--versions", "port").out()).containsSubsequence("81", "80");
        a.crib("restore", "--version", "2", "port");
        assertThat(note(a, "port")).content().contains("Web is on 80");
    }

    @Test
    @OnBinary
    void theServiceSyncsAtExitAndAPulledHandoffReachesALiveWindow() {
        fleet.connect().machines.forEach(machine -> machine.crib("service", "start"));
        Session there = b.started(b.project());
        Session here = a.started(a.project());
        here.crib("handoff", "Finish the refunds");
        here.end();
        await().atMost(Duration.ofSeconds(30)).until(() -> fleet.history().contains("Finish the refunds"));
        there.hook("PreCompact", Json.object());
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(
                        () -> assertThat(there.beforeCommand("ls").context()).contains("Finish the refunds"));
    }
}
