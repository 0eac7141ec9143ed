package dev.crib.entry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.app.Crib;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Handoffs;
import dev.crib.feature.notes.Todos;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.Projects;
import dev.crib.memory.store.Workplace;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
        description = {"Print a line for Claude Code's status line.", "`crib install --statusline` sets it up."},
        footer = "  crib statusline < status.json")
final class StatuslineCommand extends CribCommand {
    @Override
    void run(Context context) {
        Crib crib = context.crib();
        ObjectNode status = context.terminal().isInteractive()
                ? Json.object()
                : Json.lenient(new String(Io.get(() -> context.terminal().in().readNBytes(1 << 20)), UTF_8));
        Workplace site = crib.windows
                .get(Json.text(status, "session_id"))
                .map(LiveSession::site)
                .orElseGet(context.caller()::site);
        // It runs several times a second, so the index is taken as it is.
        Catalog catalog = crib.index.catalog();
        int todos = catalog.count(Filter.LIVE
                .scopes(site.scopes())
                .overlay(site.branch())
                .kinds(Todos.KINDS)
                .marked(Filter.Mark.OPEN_TODO));
        int handoffs = Handoffs.pending(catalog, site).size();
        JsonNode used = status.path("context_window").path("used_percentage");
        context.terminal()
                .line(Stream.of(
                                "crib " + Projects.nameOf(site.project()),
                                crib.pauses.isRecording(site.project()) ? "" : "not recording",
                                crib.problems.current().isEmpty() ? "" : "see crib status",
                                todos == 0 ? "" : Text.count(todos, "todo"),
                                handoffs == 0 ? "" : Text.count(handoffs, "handoff"),
                                used.isNumber() ? "context " + used.asInt() + "%" : "")
                        .filter(part -> !part.isEmpty())
                        .collect(joining(" · ")));
    }
}
