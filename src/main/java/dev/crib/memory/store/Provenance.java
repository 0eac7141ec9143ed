package dev.crib.memory.store;

import static java.util.function.Predicate.not;

import dev.crib.agent.SessionId;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Key;
import dev.crib.base.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Who wrote a note's present words, and what from. Trust, forgetting and purging all follow this.
 *
 * @param session the one in which it was written
 * @param record the transcript record that it rests on, or ""
 * @param madeFrom the notes and sessions whose words it is made of, so that it goes when they do
 * @param copyOf the note of which it is another machine's version
 * @param quotes what was said that it rests on, oldest first
 */
public record Provenance(
        Origin origin,
        Optional<SessionId> session,
        String record,
        List<NoteId> madeFrom,
        Optional<NoteId> copyOf,
        List<Quote> quotes) {
    private static final Key<String> ORIGIN = Key.text("origin");
    private static final Key<Map<String, String>> SOURCE = Key.map("source");
    private static final Key<Map<String, String>> METADATA = Key.map("metadata");
    private static final Key<List<NoteId>> MADE_FROM = Keys.ids("made_from");
    private static final Key<String> COPY_OF = Key.text("conflict_of");

    public static Provenance by(Origin origin, Optional<SessionId> session) {
        return new Provenance(origin, session, "", List.of(), Optional.empty(), List.of());
    }

    /** For words that are taken from a session. */
    public static Provenance quoting(Origin origin, SessionId session, String record) {
        return new Provenance(
                origin, Optional.of(session), record, List.of(NoteId.of(session)), Optional.empty(), List.of());
    }

    /** For a model's words about what was said. */
    public static Provenance distilled(List<Quote> quotes) {
        Quote first = quotes.stream().filter(Quote::isPersons).findFirst().orElseGet(quotes::getFirst);
        List<NoteId> sessions = quotes.stream().map(Quote::source).distinct().toList();
        return new Provenance(
                Origin.DISTILLER, Optional.of(first.session()), first.record(), sessions, Optional.empty(), quotes);
    }

    static Provenance of(FrontMatter content, boolean foreign) {
        String stated = content.get(ORIGIN);
        Map<String, String> source = content.get(SOURCE);
        Origin origin = Stream.of(Origin.values())
                .filter(each -> each.name().equalsIgnoreCase(stated))
                .findFirst()
                .orElse(foreign ? Origin.MODEL : Origin.PERSON);
        Optional<SessionId> session = SessionId.parse(
                source.getOrDefault("session", content.get(METADATA).getOrDefault("originSessionId", "")));
        // The first release only marked such notes.
        boolean detected = !content.has(MADE_FROM) && (content.get(Keys.DETECTED) || content.get(Keys.CONTINUATION));
        return new Provenance(
                origin,
                session,
                source.getOrDefault("uuid", ""),
                detected ? session.map(NoteId::of).stream().toList() : content.get(MADE_FROM),
                Optional.of(content.get(COPY_OF)).filter(not(String::isEmpty)).map(NoteId::new),
                content.get(Quote.KEY));
    }

    public Provenance madeAlsoFrom(Provenance earlier) {
        List<NoteId> all = Stream.concat(earlier.madeFrom.stream(), madeFrom.stream())
                .distinct()
                .toList();
        return new Provenance(origin, session, record, all, copyOf, quotes);
    }

    public Provenance withQuotes(List<Quote> others) {
        return new Provenance(origin, session, record, madeFrom, copyOf, others);
    }

    /** Whether its words are a model's, and nobody has adopted them. */
    public boolean isDistilled() {
        return origin == Origin.DISTILLER && !madeFrom.isEmpty();
    }

    public Provenance asCopyOf(NoteId original) {
        return new Provenance(origin, session, record, madeFrom, Optional.of(original), quotes);
    }

    /** Once someone has adopted or reworded it, it stands without what it was made from. */
    public Provenance adoptedBy(Origin writer) {
        return new Provenance(writer, session, record, List.of(), Optional.empty(), quotes);
    }

    /** All that holds its words too. */
    public Stream<NoteId> sources() {
        return Stream.concat(madeFrom.stream(), copyOf.stream());
    }

    public FrontMatter into(FrontMatter content) {
        var source = new LinkedHashMap<String, String>();
        session.ifPresent(id -> source.put("session", id.value()));
        if (!record.isEmpty()) source.put("uuid", record);
        FrontMatter signed = content.with(ORIGIN, Text.lower(origin.name()));
        return (source.isEmpty() ? signed : signed.with(SOURCE, source))
                .with(MADE_FROM, madeFrom)
                .with(COPY_OF, copyOf.map(NoteId::value).orElse(""))
                .with(Quote.KEY, quotes);
    }
}
