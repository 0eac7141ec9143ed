package dev.crib.entry.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.crib.app.Machines;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Redactor;
import dev.crib.feature.sync.RemoteConfig;
import dev.crib.feature.sync.Sync;
import dev.crib.feature.sync.SyncReport;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = """
        Pull, merge and push your memory and Claude Code set-up.
        Once a remote is set, the service does this by itself.""",
        subcommands = {
            SyncCommand.Init.class,
            SyncCommand.Status.class,
            SyncCommand.History.class,
            SyncCommand.Accept.class,
            SyncCommand.Pause.class,
            SyncCommand.Resume.class
        },
        footer = """
        crib sync init git@example.com:me/memory.git
        crib sync
        crib sync status""")
final class SyncCommand extends SyncingCommand implements TakesDryRun {
    @Option(names = "--allow-deletions", description = "A folder is missing on purpose: delete its files everywhere.")
    boolean allowDeletions;

    @Override
    void run() {
        sync(Sync.Request.of(allowDeletions ? Sync.Mode.ALLOWING_DELETIONS : Sync.Mode.BOTH_WAYS));
    }

    @Command(name = "init", description = "Connect a git remote. Make it a private one.")
    static final class Init extends CribCommand implements TakesDryRun {
        @Parameters(paramLabel = "URL", description = "Any address that git can push to.")
        String url = "";

        @Mixin
        MachineName machine;

        @Override
        void run() {
            Machines.Travelling travelling = crib.machines().travelling();
            terminal.line(
                    "Your global notes, CLAUDE.md, commands, skills, agents, hook scripts and settings will leave this machine"
                            + (travelling.conversations()
                                    ? ", and so will conversations."
                                    : ". Conversations stay; their summaries travel."));
            terminal.section(
                    "So will the memory of these projects (`crib project exclude NAME` keeps one here):",
                    travelling.projects(),
                    project -> List.of(project.name(), project.id()));
            if (terminal.interactive && !dryRun && !terminal.confirms("Go ahead?"))
                throw new CribException("No remote was set.");
            Sync.Address address = crib.machines().address(url, machine.given);
            crib.machines().connect(address);
            done("Connected as " + address.machine() + ". `crib sync` runs the first sync.");
        }
    }

    /** The {@code --machine} option. */
    static final class MachineName {
        @Option(
                names = "--machine",
                paramLabel = "NAME",
                description = "This machine's name in commits. The default is its host name.")
        String given = "";
    }

    @Command(name = "status", description = "Show what differs from the remote, and how syncing has gone.")
    static final class Status extends SyncingCommand {
        @Override
        void run() {
            RemoteConfig remote = crib.machines().remote();
            String url = Redactor.redact(remote.url());
            if (remote.exists() && !json)
                terminal.line("Remote: " + url + (remote.paused() ? " (paused)" : "") + "\nLast success: "
                        + remote.lastSuccess().map(Dates::minute).orElse("never")
                        + (remote.lastError().isEmpty() ? "" : "\nLast failure: " + remote.lastError()));
            var request = Sync.Request.of(Sync.Mode.BOTH_WAYS);
            SyncReport plan = crib.dryRun().machines().sync(request).await().indefinitely();
            int ahead = plan.sent.size();
            int behind = plan.received.size() + plan.held.size();
            var listing = new Listing(
                    url, remote.paused(), remote.lastSuccess(), remote.lastError(), ahead, behind, plan.listing());
            print(listing, () -> printPlan(plan));
        }

        private record Listing(
                String remote,
                boolean paused,
                Optional<Instant> lastSuccess,
                String lastError,
                int ahead,
                int behind,
                @JsonUnwrapped SyncReport.Listing plan) {}
    }

    @Command(name = "log", description = "List the latest syncs of every machine.")
    static final class History extends CribCommand implements TakesJson {
        @Override
        void run() {
            List<Line> commits = crib.machines().log().stream()
                    .map(commit -> new Line(Dates.minute(commit.time()), commit.machine(), commit.subject()))
                    .toList();
            print(Map.of("commits", commits), () -> {
                if (commits.isEmpty()) terminal.line("Nothing has been synced yet.");
                terminal.table(commits, commit -> List.of(commit.time(), commit.subject()));
            });
        }

        private record Line(String time, String machine, String subject) {}
    }

    @Command(
            name = "accept",
            description = "Apply incoming changes that run code or widen permissions. --dry-run shows their text.")
    static final class Accept extends SyncingCommand implements TakesDryRun {
        @Parameters(
                paramLabel = "PATH",
                arity = "0..*",
                description = "As `crib sync status` lists them. The default is all.")
        List<String> paths = new ArrayList<>();

        @Override
        void run() {
            Map<String, String> held = crib.machines().waiting(paths);
            if (dryRun)
                held.forEach((name, version) ->
                        terminal.line("== " + name + "\n" + crib.machines().textOf(version)));
            else sync(new Sync.Request(Sync.Mode.BOTH_WAYS, held, Optional.empty()));
        }
    }

    @Command(name = "pause", description = "Stop syncing in the background.")
    static final class Pause extends CribCommand implements TakesDryRun {
        @Override
        void run() {
            crib.machines().setPaused(true);
            done("Background sync is paused until `crib sync resume`.");
        }
    }

    @Command(name = "resume", description = "Sync in the background again.")
    static final class Resume extends CribCommand implements TakesDryRun {
        @Override
        void run() {
            crib.machines().setPaused(false);
            done("Background sync is on.");
        }
    }
}
