package dev.crib.app;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.crib.agent.Agent;
import dev.crib.agent.AgentFiles;
import dev.crib.base.system.Config;
import dev.crib.base.system.Finding;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.system.Log;
import dev.crib.base.system.Setting;
import dev.crib.feature.importer.Instructions;
import dev.crib.feature.notes.Tidy;
import dev.crib.feature.sync.RemoteConfig;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Index;
import dev.crib.memory.search.Memory;
import dev.crib.memory.search.Similarity;
import dev.crib.memory.store.Note;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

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
        List<String> failing = caller.problems().current();
        var findings = new ArrayList<Finding>();
        int briefingTokens = config.number(Setting.BRIEFING_TOKENS);
        new MemoryChecks(memory, caller.drift(memory), tidy, agent.files().memoryIndex(), briefingTokens, findings)
                .run();
        Layout layout = caller.store().layout();
        for (String problem : failing)
            findings.add(Finding.of("problem", problem, "the log is " + new Log(layout).file()));
        if (!full) return findings;
        findings.addAll(installation.check());
        Index index = caller.memories().index();
        if (!index.isSound()) findings.add(Finding.fixable("index", "it is damaged", index::rebuild));
        RemoteConfig remote = RemoteConfig.read(layout);
        if (!remote.lastError().isEmpty()) findings.add(Finding.of("sync", remote.lastError(), "crib sync"));
        for (String name : remote.held().keySet())
            findings.add(Finding.of("sync", name + " waits for you", "crib sync accept --dry-run"));
        findRepeatedRules(memory, findings);
        return findings;
    }

    private void findRepeatedRules(Memory memory, List<Finding> findings) {
        AgentFiles files = agent.files();
        var rules = new HashMap<String, Similarity>();
        var paths = new ArrayList<>(List.of(files.instructions()));
        paths.addAll(files.instructions(memory.place().root()));
        paths.stream().flatMap(Instructions::texts).forEach(text -> rules.computeIfAbsent(text, Similarity::of));
        for (Note note : memory.catalog().notes(memory.knowledge(), 200)) {
            Similarity words = Similarity.of(note.lead());
            boolean repeated = rules.entrySet().stream()
                    .anyMatch(rule -> rule.getValue().reaches(Similarity.ALIKE, words)
                            && !Similarity.contradicts(rule.getKey(), note.lead()));
            String problem = note.id() + " is in a " + Io.name(files.instructions()) + " too: " + note.title();
            if (repeated) findings.add(Finding.of("repeated", problem, "crib forget " + note.id()));
        }
    }
}
