package dev.crib.feature.capture;

import dev.crib.agent.AgentFiles;
import dev.crib.base.system.Io;
import dev.crib.base.text.Prohibitions;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Scope;
import java.nio.file.Path;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** What the person has forbidden: in a note, in the agent's instructions, or by a guard on a project's commands. */
public record HouseRules(AgentFiles files, BiPredicate<String, Scope> guarded) {
    boolean forbid(Remedy remedy, Detected detected, Path root) {
        Stream<String> notes = detected.catalog().stream(
                        Filter.LIVE.scopes(detected.scopes()).kinds(Kind.BINDING))
                .filter(note -> !note.isCandidate())
                .map(Note::gist);
        Stream<String> instructions = Stream.concat(Stream.of(files.instructions()), files.instructions(root).stream())
                .map(Io::text);
        return guarded.test(remedy.commands(), detected.project())
                || Stream.concat(notes, instructions)
                        .anyMatch(rule -> Prohibitions.in(rule).cover(remedy.added()));
    }
}
