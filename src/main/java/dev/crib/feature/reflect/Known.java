package dev.crib.feature.reflect;

import dev.crib.base.text.Markdown;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Hit;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Shelf;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What a project already knows, which a model must neither write again nor contradict unawares.
 *
 * @param instructions the items of the files that the agent loads by itself
 * @param projects all that there are
 * @param topicOf the topic that a new text belongs to
 */
public record Known(Memory memory, List<String> instructions, List<Scope> projects, UnaryOperator<String> topicOf) {
    private static final int NEWEST = 300;
    private static final int FOR_EACH_PROMPT = 3;

    /** The newest, and those of a large store that are most like what was said. */
    List<Note> notes(Pack pack) {
        Filter notes = memory.anyBranch()
                .kinds(Kind.KNOWLEDGE)
                .without(Filter.Mark.FOREIGN, Filter.Mark.PROFILE, Filter.Mark.CANDIDATE, Filter.Mark.DETECTED);
        Stream<Note> alike = pack.lines()
                .filter(line -> line.quote().isPersons() && memory.catalog().count(notes) > NEWEST)
                .flatMap(line -> memory.search().similar(line.quote().text(), List.of(notes), FOR_EACH_PROMPT).stream()
                        .limit(FOR_EACH_PROMPT))
                .map(Hit::note);
        return Stream.concat(memory.catalog().notes(notes, NEWEST).stream(), alike)
                .distinct()
                .toList();
    }

    /** With the agent's own memory and me.md. */
    List<String> loaded() {
        Stream<String> paragraphs = Stream.of(Filter.Mark.FOREIGN, Filter.Mark.PROFILE)
                .flatMap(mark -> memory.catalog().notes(memory.anyBranch().with(mark), NEWEST).stream())
                .flatMap(note -> Markdown.blocks(note.text()).stream())
                .filter(block -> block.level() == 0)
                .map(block -> block.text().replaceFirst("^\\s*[-*+] +", ""));
        return Stream.concat(instructions.stream().map(Redactor::redact), paragraphs)
                .map(Text::oneLine)
                .distinct()
                .toList();
    }

    List<Note> forgotten() {
        return memory.catalog()
                .notes(Filter.ANY
                        .shelves(Set.of(Shelf.FORGOTTEN))
                        .scopes(memory.place().scopes())
                        .kinds(Kind.KNOWLEDGE));
    }
}
