package dev.crib.memory.store;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.agent.SessionId;
import dev.crib.base.text.Json;
import dev.crib.base.text.Key;
import java.time.Instant;
import java.util.List;

/** The words of one transcript record on which a note rests. */
public record Quote(Origin by, SessionId session, String record, Instant time, String text) {
    static final Key<List<Quote>> KEY = Key.any("quotes").as(Quote::read, Json.MAPPER::valueToTree);

    private static List<Quote> read(JsonNode quotes) {
        if (!quotes.isArray()) return List.of();
        return quotes.valueStream()
                .flatMap(quote -> Json.read(quote.toString(), Quote.class).stream())
                .toList();
    }

    public boolean isPersons() {
        return by == Origin.PERSON;
    }

    /** The id of its session's record. */
    public NoteId source() {
        return NoteId.of(session);
    }

    public Quote saying(String words) {
        return new Quote(by, session, record, time, words);
    }
}
