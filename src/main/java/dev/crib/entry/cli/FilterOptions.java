package dev.crib.entry.cli;

import dev.crib.app.Lookup;
import dev.crib.memory.store.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that narrow a search or a listing. */
final class FilterOptions {
    @Option(
            names = "--kind",
            split = ",",
            paramLabel = "KIND",
            description =
                    "Only these kinds: fact, preference, decision, todo, lesson, correction, rule, handoff, state, session, diary, report.")
    List<Kind> kinds = new ArrayList<>();

    @Option(names = "--topic", paramLabel = "TOPIC", description = "Only this topic.")
    String topic = "";

    @Option(names = "--branch", paramLabel = "BRANCH", description = "Only what was written on this branch.")
    String branch = "";

    @Option(
            names = "--since",
            paramLabel = "DATE",
            description = "Only from this day on: 2026-01-31, or 7d for days ago.")
    @Nullable
    Instant since;

    @Option(names = "--before", paramLabel = "DATE", description = "Only before this day.")
    @Nullable
    Instant before;

    @Option(names = "--all-projects", description = "Every project, not only this one and global notes.")
    boolean allProjects;

    @Option(names = "--global", description = "Only global notes.")
    boolean global;

    Lookup.Selection selection() {
        return new Lookup.Selection(
                kinds, topic, branch, Optional.ofNullable(since), Optional.ofNullable(before), allProjects, global);
    }
}
