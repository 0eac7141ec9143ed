package dev.crib.memory.store;

import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import java.time.Instant;

/** Who is writing, and from where. */
public record Author(String origin, String session, String branch) {
    /** The start of a new note's file. */
    public FrontMatter draft(Kind kind, String title, String text) {
        Instant now = Instant.now();
        return FrontMatter.empty()
                .with("id", Ids.random())
                .with("kind", kind.toString())
                .with("title", title)
                .with("created", now)
                .with("updated", now)
                .with("origin", origin)
                .with("branch", branch)
                .with(
                        "source",
                        session.isEmpty() ? Json.object() : Json.object().put("session", session))
                .withBody(text);
    }
}
