package dev.crib.entry.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.app.Crib;
import dev.crib.app.Syncing;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Setting;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Json;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.feature.sync.RemoteConfig;
import dev.crib.feature.sync.Sync;
import dev.crib.feature.sync.SyncReport;
import dev.crib.memory.store.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Pull, merge and push your memory and Claude Code set-up.",
            "Once a remote is set, the service does this by itself."
        },
        subcommands = {
            SyncCommand.Init.class,
            SyncCommand.Status.class,
            SyncCommand.History.class,
            SyncCommand.Accept.class,
            SyncCommand.Pause.class,
            SyncCommand.Resume.class
        },
        footer = {"  crib sync init git@example.com:me/memory.git", "  crib sync", "  crib sync status"})
final class SyncCommand extends CribCommand {
    @Option(names = "--allow-deletions", description = "A folder is missing on purpose: delete its files everywhere.")
    boolean allowDeletions;

    @Mixin
    AsJson json;

    @Mixin
    DryRun dryRun;

    @Override
    void run(Context context) {
        SyncView.print(
                context,
                json,
                new Syncing(context.crib())
                        .run(allowDeletions ? Sync.Mode.ALLOWING_DELETIONS : Sync.Mode.BOTH_WAYS, Map.of()));
    }

    @Command(name = "init", description = "Connect a git remote. Make it a private one.")
    static final class Init extends CribCommand {
        @Parameters(paramLabel = "URL", description = "Any address that git can push to.")
        String url = "";

        @Mixin
        MachineName machine;

        @Mixin
        DryRun dryRun;

        @Override
        void run(Context context) {
            Terminal terminal = context.terminal();
            var syncing = new Syncing(context.crib());
            terminal.line(
                    "Your global notes, CLAUDE.md, commands, skills, agents, hook scripts and settings will leave this machine"
                            + (context.crib().config().isOn(Setting.SYNC_CONVERSATIONS)
                                    ? ", and so will conversations."
                                    : ". Conversations stay; their summaries travel."));
            terminal.section(
                    "So will the memory of these projects (`crib project exclude NAME` keeps one here):",
                    syncing.travelling().stream()
                            .map(project -> List.of(project.name(), project.id()))
                            .toList());
            if (terminal.isInteractive() && !dryRun.on && !terminal.confirms("Go ahead?"))
                throw new CribException("No remote was set.");
            syncing.sync().connect(url, machine.name());
            if (!dryRun.on) terminal.line("Connected as " + machine.name() + ". `crib sync` runs the first sync.");
        }
    }

    /** The {@code --machine} option. */
    static final class MachineName {
        @Option(
                names = "--machine",
                paramLabel = "NAME",
                description = "This machine's name in commits. The default is its host name.")
        String given = "";

        String name() {
            return given.isBlank() ? Machine.hostName() : Text.line(given, 60);
        }
    }

    @Command(name = "status", description = "Show what differs from the remote, and how syncing has gone.")
    static final class Status extends CribCommand {
        @Mixin
        AsJson json;

        @Override
        void run(Context context) {
            var link = new RemoteConfig(context.crib().layout);
            ObjectNode status = Json.object()
                    .put("remote", Redactor.redact(link.url()))
                    .put("paused", link.isPaused())
                    .put("lastSuccess", link.lastSuccess().map(Dates::stamp).orElse(null))
                    .put("lastError", link.lastError());
            if (link.exists() && !json.on) {
                context.terminal()
                        .line("Remote: " + Redactor.redact(link.url()) + (link.isPaused() ? " (paused)" : "")
                                + "\nLast success: "
                                + link.lastSuccess().map(Dates::minute).orElse("never")
                                + (link.lastError().isEmpty() ? "" : "\nLast failure: " + link.lastError()));
            }
            SyncReport report = new Syncing(new Crib(context.crib().environment, Disk.preview()))
                    .run(Sync.Mode.BOTH_WAYS, Map.of());
            if (json.on)
                context.terminal()
                        .json(status.put("ahead", report.sent.size())
                                .put("behind", report.received.size() + report.held.size())
                                .setAll(report.toJson()));
            else SyncView.printPlan(context.terminal(), report);
        }
    }

    @Command(name = "log", description = "List the latest syncs of every machine.")
    static final class History extends CribCommand {
        @Mixin
        AsJson json;

        @Override
        void run(Context context) {
            List<List<String>> commits = new Syncing(context.crib()).sync().log(30);
            if (json.on)
                context.terminal()
                        .json(listing(
                                "commits",
                                commits.stream()
                                        .map(commit -> Json.object()
                                                .put("time", commit.get(0))
                                                .put("machine", commit.get(1))
                                                .put("subject", commit.get(2)))));
            else if (commits.isEmpty()) context.terminal().line("Nothing has been synced yet.");
            else
                context.terminal()
                        .table(commits.stream()
                                .map(commit -> List.of(commit.get(0), commit.get(2)))
                                .toList());
        }
    }

    @Command(
            name = "accept",
            description = "Apply incoming changes that run code or widen permissions. --dry-run shows their text.")
    static final class Accept extends CribCommand {
        @Parameters(
                paramLabel = "PATH",
                arity = "0..*",
                description = "As `crib sync status` lists them. The default is all.")
        List<String> paths = new ArrayList<>();

        @Mixin
        AsJson json;

        @Mixin
        DryRun dryRun;

        @Override
        void run(Context context) {
            var held = new TreeMap<>(new RemoteConfig(context.crib().layout).held());
            Optional<String> unknown =
                    paths.stream().filter(path -> !held.containsKey(path)).findFirst();
            if (unknown.isPresent() || held.isEmpty())
                throw new CribException(
                        unknown.orElse("Nothing") + (held.isEmpty() && paths.isEmpty() ? " is" : " is not")
                                + " waiting. `crib sync` fetches and lists what is.");
            if (!paths.isEmpty()) held.keySet().retainAll(paths);
            var syncing = new Syncing(context.crib());
            if (dryRun.on)
                held.forEach((name, version) -> context.terminal()
                        .line("== " + name + "\n" + syncing.sync().text(version)));
            else SyncView.print(context, json, syncing.run(Sync.Mode.BOTH_WAYS, held));
        }
    }

    @Command(name = "pause", description = "Stop syncing in the background.")
    static final class Pause extends CribCommand {
        @Mixin
        DryRun dryRun;

        @Override
        void run(Context context) {
            new Syncing(context.crib()).sync().setPaused(true);
            if (!dryRun.on) context.terminal().line("Background sync is paused until `crib sync resume`.");
        }
    }

    @Command(name = "resume", description = "Sync in the background again.")
    static final class Resume extends CribCommand {
        @Mixin
        DryRun dryRun;

        @Override
        void run(Context context) {
            new Syncing(context.crib()).sync().setPaused(false);
            if (!dryRun.on) context.terminal().line("Background sync is on.");
        }
    }
}
