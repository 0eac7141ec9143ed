package dev.crib.entry.cli;

import dev.crib.base.text.Text;
import dev.crib.feature.sync.SyncReport;
import java.util.Collection;
import java.util.List;

/** A sync's report, for a person. */
final class SyncView {
    private static final int LISTED = 20;

    private SyncView() {}

    static void print(CribCommand.Context context, CribCommand.AsJson json, SyncReport report) {
        Terminal terminal = context.terminal();
        if (json.on) {
            terminal.json(report.toJson());
        } else if (context.crib().store.disk().isPreview()) {
            printPlan(terminal, report);
        } else {
            terminal.line(
                    report.sent.isEmpty() && report.received.isEmpty()
                            ? "Nothing to send or receive."
                            : "Sent " + Text.count(report.sent.size(), "file") + ", received " + report.received.size()
                                    + ".");
            report.news().forEach(terminal::line);
            printWaiting(terminal, report);
        }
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
                        .map(held ->
                                List.of(held.getKey(), held.getValue().contains(":") ? "changed" : held.getValue()))
                        .toList());
        terminal.section(
                "Not synced",
                report.heldBack.entrySet().stream()
                        .map(file -> List.of(file.getKey(), file.getValue()))
                        .toList());
        list(terminal, "Claude Code's memory waits until these projects are opened here", report.waiting);
    }

    private static void list(Terminal terminal, String heading, Collection<String> names) {
        terminal.section(heading, names.stream().limit(LISTED).map(List::of).toList());
        if (names.size() > LISTED) terminal.faint("and " + (names.size() - LISTED) + " more");
    }
}
