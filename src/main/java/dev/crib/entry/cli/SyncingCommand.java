package dev.crib.entry.cli;

import static dev.crib.base.text.Text.count;

import dev.crib.feature.sync.Sync;
import dev.crib.feature.sync.SyncReport;
import java.util.Collection;
import java.util.List;

/** Waits for a sync, and prints its report. */
abstract class SyncingCommand extends CribCommand implements TakesJson {
    private static final int LISTED = 20;

    SyncReport sync(Sync.Request request) {
        SyncReport report = crib.machines().sync(request).await().indefinitely();
        print(report.listing(), dryRun ? () -> printPlan(report) : () -> printDone(report));
        return report;
    }

    private void printDone(SyncReport report) {
        if (report.sent.isEmpty() && report.received.isEmpty() && report.held.isEmpty())
            terminal.line("Nothing to send or receive.");
        else terminal.line("Sent " + count(report.sent.size(), "file") + ", received " + report.received.size() + ".");
        report.news().forEach(terminal::line);
        printWaiting(report);
    }

    void printPlan(SyncReport report) {
        terminal.line("Ahead by " + count(report.sent.size(), "file") + "; behind by "
                + count(report.received.size() + report.held.size(), "file") + " in "
                + count(report.commitsBehind, "commit") + ".");
        list("To send", report.sent);
        list("To receive", report.received);
        list("In conflict; both versions will be kept", report.conflicts.keySet());
        printWaiting(report);
    }

    private void printWaiting(SyncReport report) {
        terminal.section(
                "Waiting for `crib sync accept`, because they can run code or widen permissions",
                report.held.entrySet(),
                held -> List.of(held.getKey(), Sync.isDeletion(held.getValue()) ? "deleted" : "changed"));
        terminal.section("Not synced", report.heldBack.entrySet(), file -> List.of(file.getKey(), file.getValue()));
        list("Claude Code's memory waits until these projects are opened here", report.waiting);
    }

    private void list(String heading, Collection<String> names) {
        terminal.section(heading, first(LISTED, names), List::of);
        if (names.size() > LISTED) terminal.faint("and " + (names.size() - LISTED) + " more");
    }
}
