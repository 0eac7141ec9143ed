package dev.crib.memory.store;

import dev.crib.base.text.Key;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The keys of a note's front matter. Any other is the person's own, and is kept as it is. */
public final class Keys {
    public static final Key<String> ID = Key.text("id");
    public static final Key<Optional<Kind>> KIND = kind("kind");
    public static final Key<Optional<Kind>> TYPE = kind("type");
    public static final Key<String> TITLE = Key.text("title");
    public static final Key<String> NAME = Key.text("name");
    public static final Key<String> TOPIC = Key.text("topic");
    public static final Key<List<String>> KEYWORDS = Key.list("keywords");
    public static final Key<List<String>> TAGS = Key.list("tags");
    public static final Key<String> STATUS = Key.text("status");
    public static final Key<String> CONFIDENCE = Key.text("confidence");

    public static final Key<Optional<Instant>> CREATED = Key.time("created");
    public static final Key<Optional<Instant>> DATE = Key.time("date");
    public static final Key<Optional<Instant>> UPDATED = Key.time("updated");
    public static final Key<Optional<Instant>> CHECKED = Key.time("checked");
    public static final Key<Optional<Instant>> EXPIRES = Key.time("expires");

    public static final Key<String> BRANCH = Key.text("branch");
    public static final Key<String> MACHINE = Key.text("machine");
    public static final Key<List<NoteId>> SUPERSEDES = ids("supersedes");
    public static final Key<List<NoteId>> REPEATS = ids("repeats");
    public static final Key<String> SUPERSEDED_BY = Key.text("superseded_by");

    // When a rule or lesson applies.
    public static final Key<List<String>> TRIGGERS = Key.list("triggers");
    public static final Key<List<String>> FILES = Key.list("files");
    public static final Key<List<String>> REQUESTS = Key.list("requests");
    public static final Key<List<String>> AGENTS = Key.list("agents");
    public static final Key<String> SIGNATURE = Key.text("signature");

    public static final Key<Boolean> DETECTED = Key.flag("detected");
    public static final Key<Boolean> UNFIXED = Key.flag("unfixed");
    public static final Key<Boolean> CONTINUATION = Key.flag("continuation");
    public static final Key<Boolean> UNATTENDED = Key.flag("unattended");
    public static final Key<Boolean> RECOVERED = Key.flag("recovered");
    public static final Key<String> MISSED = Key.text("missed");
    public static final Key<Map<String, String>> STATED = Key.map("stated");

    /** These say when, where and by whom it was written, which two versions always differ in. */
    public static final Set<String> BOOKKEEPING = Set.of("created", "updated", "origin", "source", "branch", "machine");

    private Keys() {}

    static Key<List<NoteId>> ids(String name) {
        return Key.list(name)
                .as(
                        ids -> ids.stream().map(NoteId::new).toList(),
                        ids -> ids.stream().map(NoteId::value).toList());
    }

    private static Key<Optional<Kind>> kind(String name) {
        return Key.text(name).as(Kind::parse, kind -> kind.map(Kind::toString).orElse(""));
    }
}
