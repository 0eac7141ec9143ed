package dev.crib.entry.cli;

import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Shelf;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "List notes, newest first.",
        footer = {"  crib list --kind decision", "  crib list --review"})
final class ListCommand extends CribCommand {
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

    @Mixin
    AsJson json;

    @Override
    void run(Context context) {
        if (limit < 0) throw misuse("--limit takes a positive number.");
        Terminal terminal = context.terminal();
        Filter filter = filters.narrow(
                archived ? Filter.ANY.shelves(EnumSet.complementOf(EnumSet.of(Shelf.LIVE))) : Filter.LIVE,
                context.caller());
        Catalog catalog = context.caller().catalog();
        if (topics) {
            listTopics(catalog, filter, terminal);
            return;
        }
        Confidence confidence = context.crib().confidence();
        int most = limit > 0 ? limit : json.on ? Catalog.ALL : 50;
        List<Note> notes = review
                ? catalog.stream(filter)
                        .filter(note -> !confidence.isTrusted(note))
                        .limit(most)
                        .toList()
                : catalog.notes(filter, most);
        if (json.on) {
            terminal.json(listing(
                    "notes", notes.stream().map(note -> note.toJson().put("confidence", confidence.of(note)))));
        } else if (notes.isEmpty()) {
            terminal.line(
                    review
                            ? "Nothing needs review."
                            : "No notes. `crib save TEXT` makes one"
                                    + (filters.allProjects ? "." : ", and --all-projects looks further."));
        } else {
            terminal.table(notes.stream().map(CribCommand::row).toList());
            if (!review && catalog.count(filter) > notes.size())
                terminal.faint(catalog.count(filter) - notes.size() + " more. --limit shows them.");
        }
    }

    private void listTopics(Catalog catalog, Filter filter, Terminal terminal) {
        Map<String, Integer> counts = catalog.topics(filter);
        counts.remove("");
        if (json.on)
            terminal.json(listing(
                    "topics",
                    counts.entrySet().stream()
                            .map(topic ->
                                    Json.object().put("name", topic.getKey()).put("notes", topic.getValue()))));
        else
            terminal.table(counts.entrySet().stream()
                    .map(topic -> List.of(topic.getKey(), Text.count(topic.getValue(), "note")))
                    .toList());
    }
}
