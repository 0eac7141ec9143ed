package dev.crib.entry.cli;

import dev.crib.app.Recording;
import dev.crib.base.text.Text;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "List, merge and exclude projects.",
        subcommands = {ProjectCommand.Join.class, ProjectCommand.Exclude.class, ProjectCommand.Include.class},
        footer = {"crib project exclude", "crib project merge old-name new-name"})
final class ProjectCommand extends CribCommand implements TakesJson {
    @Mixin
    ListWord list;

    @Override
    void run() {
        List<Recording.Listed> projects = crib.recording().list();
        print(Map.of("projects", projects), () -> {
            if (projects.isEmpty())
                terminal.line("No projects yet. One is made when a conversation starts or a note is saved.");
            terminal.table(projects, project -> {
                String marks = (project.current() ? " (here)" : "") + (project.excluded() ? " (excluded)" : "");
                String identity = project.identities().stream().findFirst().orElse("");
                return List.of(project.id(), Text.count(project.notes(), "note"), identity + marks);
            });
        });
    }

    @Command(name = "merge", description = "Move one project's memory into another, which is then recognised as both.")
    static final class Join extends CribCommand implements TakesDryRun {
        @Parameters(index = "0", paramLabel = "FROM", description = "A project's name or id.")
        String from = "";

        @Parameters(index = "1", paramLabel = "INTO", description = "The project that remains.")
        String into = "";

        @Override
        void run() {
            done("Merged " + from + " into " + crib.recording().merge(from, into) + ".");
        }
    }

    abstract static class Switch extends CribCommand {
        @Parameters(paramLabel = "PROJECT", arity = "0..1", description = "The default is the project here.")
        String name = "";
    }

    @Command(name = "exclude", description = "Stop recording a project's conversations.")
    static final class Exclude extends Switch {
        @Override
        void run() {
            terminal.line(crib.recording().setExcluded(name, true)
                    + " is excluded: its conversations are not recorded. `crib project include` ends that.");
        }
    }

    @Command(name = "include", description = "Record a project again. What was said meanwhile stays out.")
    static final class Include extends Switch {
        @Override
        void run() {
            terminal.line(crib.recording().setExcluded(name, false) + " is recorded from now on.");
        }
    }
}
