package dev.crib.entry.cli;

import dev.crib.app.Lookup;
import dev.crib.base.text.Text;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "List notes, newest first.",
        footer = {"crib list --kind decision", "crib list --review"})
final class ListCommand extends CribCommand implements TakesJson {
    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "At most this many. The default is 50, and all with --json.")
    int limit;

    @Option(names = "--archived", description = "What has been forgotten, superseded or put away.")
    boolean archived;

    @Option(names = "--review", description = "Notes whose confidence is too low for the briefing.")
    boolean review;

    @Option(names = "--topics", description = "The topics, with their number of notes.")
    boolean topics;

    @Mixin
    FilterOptions filters;

    @Override
    void run() {
        if (limit < 0) throw misuse("--limit takes a positive number.");
        var request = new Lookup.ListRequest(
                filters.selection(), archived, review, limit > 0 ? limit : json ? Integer.MAX_VALUE : 50);
        if (topics) {
            List<Lookup.Topic> all = crib.lookup().topics(request);
            print(Map.of("topics", all), () -> terminal.table(all, ListCommand::cells));
            return;
        }
        Lookup.Page page = crib.lookup().list(request);
        print(page, () -> {
            terminal.table(page.notes(), rated -> row(rated.note()));
            if (page.notes().isEmpty()) terminal.line(nothing());
            if (page.more() > 0) terminal.faint(page.more() + " more. --limit shows them.");
        });
        warnOfUnreadable();
    }

    private static List<?> cells(Lookup.Topic topic) {
        return List.of(topic.name(), Text.count(topic.notes(), "note"));
    }

    private String nothing() {
        if (review) return "Nothing needs review.";
        if (archived) return "Nothing is archived.";
        return "No notes. `crib save TEXT` makes one"
                + (filters.allProjects ? "." : ", and --all-projects looks further.");
    }
}
