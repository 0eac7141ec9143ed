package dev.crib.entry.cli;

import dev.crib.app.Crib;
import dev.crib.base.text.Text;
import dev.crib.feature.sync.Sync;
import dev.crib.feature.sync.SyncReport;
import java.util.Collection;
import java.util.List;

/** Waits for a sync, and prints its report. */
record SyncView(Terminal terminal, CribCommand.AsJson json, CribCommand.DryRun dryRun) {
    private static final int LISTED = 20;

    SyncReport sync(Crib crib, Sync.Request request) {
        SyncReport report = crib.machines().sync(request).await().indefinitely();
        json.print(terminal, report.listing(), () -> {
            if (dryRun.on) printPlan(terminal, report);
            else printDone(report);
        });
        return report;
    }

    private void printDone(SyncReport report) {
        terminal.line(
                report.sent.isEmpty() && report.received.isEmpty() && report.held.isEmpty()
                        ? "Nothing to send or receive."
                        : "Sent " + Text.count(report.sent.size(), "file") + ", received " + report.received.size()
                                + ".");
        report.news().forEach(terminal::line);
        printWaiting(terminal, report);
    }

    static void printPlan(Terminal terminal, SyncReport report) {
        terminal.line("Ahead by " + Text.count(report.sent.size(), "file") + "; behind by "
                + Text.count(report.received.size() + report.held.size(), "file") + " in "
                + Text.count(report.commitsBehind, "commit") + ".");
        list(terminal, "To send", report.sent);
        list(terminal, "To receive", report.received);
        list(terminal, "In conflict; both versions will be kept", report.conflicts.keySet());
        printWaiting(terminal, report);
    }

    private static void printWaiting(Terminal terminal, SyncReport report) {
        terminal.section(
                "Waiting for `crib sync accept`, because they can run code or widen permissions",
                report.held.entrySet().stream()
                        .map(held -> List.of(held.getKey(), Sync.isDeletion(held.getValue()) ? "deleted" : "changed")));
        terminal.section(
                "Not synced", report.heldBack.entrySet().stream().map(file -> List.of(file.getKey(), file.getValue())));
        list(terminal, "Claude Code's memory waits until these projects are opened here", report.waiting);
    }

    private static void list(Terminal terminal, String heading, Collection<String> names) {
        terminal.section(heading, names.stream().limit(LISTED).map(List::of));
        if (names.size() > LISTED) terminal.faint("and " + (names.size() - LISTED) + " more");
    }
}
