package dev.crib.entry.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.app.Crib;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Project;
import dev.crib.memory.store.Projects;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "List, merge and exclude projects.",
        subcommands = {ProjectCommand.Join.class, ProjectCommand.Exclude.class, ProjectCommand.Include.class},
        footer = {"  crib project exclude", "  crib project merge old-name new-name"})
final class ProjectCommand extends CribCommand {
    @Mixin
    AsJson json;

    @Mixin
    ListWord list;

    @Override
    void run(Context context) {
        Crib crib = context.crib();
        String here = context.caller().site().project();
        Catalog catalog = context.caller().catalog();
        List<ObjectNode> projects = crib.projects.all().stream()
                .map(project -> Json.object()
                        .put("id", project.id())
                        .put("name", project.name())
                        .put("current", project.id().equals(here))
                        .put("excluded", crib.pauses.isExcluded(project.id()))
                        .put("notes", catalog.count(Filter.LIVE.scope(project.id())))
                        .<ObjectNode>set("identities", Json.array(project.identities())))
                .toList();
        if (json.on) context.terminal().json(listing("projects", projects.stream()));
        else if (projects.isEmpty())
            context.terminal().line("No projects yet. One is made when a conversation starts or a note is saved.");
        else
            context.terminal()
                    .table(projects.stream()
                            .map(project -> List.of(
                                    Json.text(project, "id"),
                                    Text.count(project.path("notes").asInt(), "note"),
                                    project.path("identities").path(0).asText()
                                            + (project.path("current").asBoolean() ? " (here)" : "")
                                            + (project.path("excluded").asBoolean() ? " (excluded)" : "")))
                            .toList());
    }

    @Command(name = "merge", description = "Move one project's memory into another, which is then recognised as both.")
    static final class Join extends CribCommand {
        @Parameters(index = "0", paramLabel = "FROM", description = "A project's name or id.")
        String from = "";

        @Parameters(index = "1", paramLabel = "INTO", description = "The project that remains.")
        String into = "";

        @Mixin
        DryRun dryRun;

        @Override
        void run(Context context) {
            Projects projects = context.crib().projects;
            Project target = projects.named(into);
            projects.merge(projects.named(from), target);
            if (!dryRun.on) context.terminal().line("Merged " + from + " into " + target.id() + ".");
        }
    }

    abstract static class Switch extends CribCommand {
        @Parameters(paramLabel = "PROJECT", arity = "0..1", description = "The default is the project here.")
        String name = "";

        void set(Context context, boolean excluded, String consequence) {
            String project = name.isEmpty()
                    ? context.caller().siteForWriting().project()
                    : context.crib().projects.named(name).id();
            context.crib().pauses.setExcluded(project, excluded);
            context.terminal().line(project + consequence);
        }
    }

    @Command(name = "exclude", description = "Stop recording a project's conversations.")
    static final class Exclude extends Switch {
        @Override
        void run(Context context) {
            set(context, true, " is excluded: its conversations are not recorded. `crib project include` ends that.");
        }
    }

    @Command(name = "include", description = "Record a project again. What was said meanwhile stays out.")
    static final class Include extends Switch {
        @Override
        void run(Context context) {
            set(context, false, " is recorded from now on.");
        }
    }
}
