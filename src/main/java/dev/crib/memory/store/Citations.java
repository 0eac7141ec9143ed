package dev.crib.memory.store;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ids by which each line of a diary entry or a report names the note that it is taken from. */
public final class Citations {
    private static final Pattern CITED = Pattern.compile("(?<= )\\[([\\w.-]{2,64})](?=:|$)|^(?:- )?([\\w.-]{1,64}) (?:"
            + Stream.of(Kind.values()).map(Kind::toString).collect(joining("|")) + "): ");

    private Citations() {}

    public static Stream<NoteId> in(String line) {
        return CITED.matcher(line)
                .results()
                .map(cited -> new NoteId(requireNonNullElse(cited.group(1), cited.group(2))));
    }

    /** None, unless Crib compiled the note. */
    public static Stream<NoteId> in(Note note) {
        return Kind.DIGESTS.contains(note.kind()) && note.get(Keys.DETECTED)
                ? note.text().lines().flatMap(Citations::in).distinct()
                : Stream.empty();
    }
}
