package dev.crib.app;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.crib.agent.Agent;
import dev.crib.agent.AgentFiles;
import dev.crib.base.system.Config;
import dev.crib.base.system.Finding;
import dev.crib.base.system.Io;
import dev.crib.base.system.Log;
import dev.crib.base.system.Problems;
import dev.crib.base.system.Setting;
import dev.crib.feature.importer.Instructions;
import dev.crib.feature.notes.Tidy;
import dev.crib.feature.sync.RemoteConfig;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Index;
import dev.crib.memory.search.Memory;
import dev.crib.memory.search.Similarity;
import dev.crib.memory.store.Note;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tidying the memory, and looking for faults in it and around it. */
public record Maintenance(Caller caller, Tidy tidy, Config config, Agent agent, Installation installation) {
    /** {@code unseen} are the merges that were left, because the person had not been shown both notes. */
    public record Tidying(
            List<Tidy.Step> steps,
            boolean applied,
            @JsonIgnore List<Tidy.Step> unseen) {}
    /** The caller shows the steps, which then count as seen. */
    public Tidying tidy(boolean allProjects, boolean apply) {
        List<Tidy.Step> steps = tidy.plan(caller.catalog(), caller.within(Filter.LIVE, allProjects), true);
        List<Tidy.Step> unseen = tidy.unseen(steps);
        if (apply) tidy.apply(steps);
        tidy.markSeen(steps);
        return new Tidying(steps, apply && !caller.store().disk().isPreview(), unseen);
    }

    public List<Note> undoTidy() {
        return tidy.undo(caller.catalog());
    }

    /** {@code full} also checks the installation. */
    public List<Finding> check(boolean full) {
        Memory memory = caller.settledMemory();
        Problems problems = caller.memories().problems();
        Stream<Finding> failing = problems.current().stream()
                .map(problem -> Finding.of(
                        "problem",
                        problem,
                        "the log is " + new Log(caller.store().layout()).file()));
        Stream<Finding> own = Stream.concat(
                new MemoryChecks(
                                memory,
                                caller.drift(memory),
                                tidy,
                                agent.files().memoryIndex(),
                                config.number(Setting.BRIEFING_TOKENS))
                        .run(),
                failing);
        return (full
                        ? Stream.of(own, installation.check(), index(), sync(), repeatedRules(memory))
                                .flatMap(Function.identity())
                        : own)
                .toList();
    }

    private Stream<Finding> index() {
        Index index = caller.memories().index();
        return index.isSound() ? Stream.empty() : Stream.of(Finding.fixable("index", "it is damaged", index::rebuild));
    }

    private Stream<Finding> sync() {
        RemoteConfig remote = RemoteConfig.read(caller.store().layout());
        return Stream.concat(
                remote.lastError().isEmpty()
                        ? Stream.empty()
                        : Stream.of(Finding.of("sync", remote.lastError(), "crib sync")),
                remote.held().keySet().stream()
                        .map(name -> Finding.of("sync", name + " waits for you", "crib sync accept --dry-run")));
    }

    private Stream<Finding> repeatedRules(Memory memory) {
        AgentFiles files = agent.files();
        Map<String, Similarity> rules = Stream.concat(
                        Stream.of(files.instructions()),
                        files.instructions(memory.place().root()).stream())
                .flatMap(Instructions::texts)
                .distinct()
                .collect(toMap(text -> text, Similarity::of));
        return memory.catalog().notes(memory.knowledge(), 200).stream()
                .filter(note -> {
                    Similarity words = Similarity.of(note.lead());
                    return rules.entrySet().stream()
                            .anyMatch(rule -> rule.getValue().reaches(Similarity.ALIKE, words)
                                    && !Similarity.contradicts(rule.getKey(), note.lead()));
                })
                .map(note -> Finding.of(
                        "repeated",
                        note.id() + " is in a " + Io.name(files.instructions()) + " too: " + note.title(),
                        "crib forget " + note.id()));
    }
}
