package dev.crib.memory.store;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.crib.agent.SessionId;
import dev.crib.base.system.Io;
import dev.crib.base.system.Setting;
import dev.crib.base.text.Body;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Key;
import dev.crib.base.text.Text;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One Markdown file of memory. What its front matter leaves out is derived from the file. */
public record Note(
        Path path,
        NoteLocation location,
        FrontMatter content,
        NoteId id,
        Kind kind,
        String title,
        Instant created,
        Instant updated) {
    public static final int MAX_BYTES = 4 << 20;
    public static final String CANDIDATE = "candidate";
    public static final String DONE = "done";

    private static final Pattern SAFE_ID = Pattern.compile("[\\w-][\\w.-]{0,63}");

    public static Note of(Path path, NoteLocation location, FrontMatter content, Instant modified) {
        String stated = Text.lower(content.get(Keys.ID));
        NoteId id = SAFE_ID.matcher(stated).matches() ? new NoteId(stated) : location.defaultId();
        Kind usual = location.isMe() ? Kind.PREFERENCE : Kind.FACT;
        Kind kind = content.get(Keys.KIND).or(() -> content.get(Keys.TYPE)).orElse(usual);
        String title = content.get(Keys.TITLE);
        if (title.isEmpty()) title = content.get(Keys.NAME);
        if (title.isEmpty()) title = titleOf(content.body());
        title = Text.line(title.isEmpty() ? Io.stem(path) : title, 200);
        Optional<Instant> created = content.get(Keys.CREATED).or(() -> content.get(Keys.DATE));
        Instant updated = content.get(Keys.UPDATED).or(() -> created).orElse(modified);
        return new Note(path, location, content, id, kind, title, created.orElse(updated), updated);
    }

    /** The opening heading, or else the first sentence. */
    public static String titleOf(String text) {
        String first = text.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("```"))
                .findFirst()
                .orElse("");
        String line = Body.withoutCheckbox(Text.clip(first, 400).replaceFirst("^\\s*(#+|[-*])\\s+", ""));
        List<String> sentences = Text.sentences(line);
        return sentences.isEmpty() ? "" : Text.clip(sentences.getFirst().replaceFirst("[.。:：]$", ""), 80);
    }

    public <T> T get(Key<T> key) {
        return content.get(key);
    }

    /** The same note with other content. */
    public Note with(FrontMatter changed) {
        return of(path, location, changed, updated);
    }

    /** As the index, and so an agent, may see it. */
    public Note redacted() {
        return with(content.redacted());
    }

    public String text() {
        return content.body();
    }

    public Body body() {
        return new Body(text());
    }

    public Scope scope() {
        return location.scope();
    }

    public Shelf shelf() {
        return location.shelf();
    }

    public boolean isLive() {
        return shelf() == Shelf.LIVE;
    }

    public boolean isForeign() {
        return location.foreign();
    }

    public boolean isProfile() {
        return location.isMe();
    }

    /** The folder of its branch's overlay, or "" if it belongs to the whole scope. */
    public String overlay() {
        return location.overlay();
    }

    public Provenance provenance() {
        return Provenance.of(content, isForeign());
    }

    public boolean isFrom(Optional<SessionId> session) {
        return session.isPresent() && provenance().session().equals(session);
    }

    /** When it was archived, as a stamp that sorts in time order; "" if it was not. */
    public String archivedAt() {
        int depth = path.getNameCount() - Path.of(location.name()).getNameCount() - 1;
        return isLive() ? "" : path.getName(depth).toString();
    }

    /** The name that someone gave its file, with any folders of theirs; "" if Crib named it. */
    public String givenName() {
        String stem = Io.stem(path);
        boolean generated = kind == Kind.SESSION
                || kind == Kind.STATE
                || location.isMe()
                || get(Keys.DETECTED)
                || get(Keys.CONTINUATION)
                || (stem.endsWith(id.value()) && stem.equals(Text.join("-", Text.slug(title), id.value())));
        if (generated) return "";
        return location.nameInOverlay()
                .replaceFirst("^" + kind.folder() + "/", "")
                .replaceFirst("(-" + Pattern.quote(id.value()) + ")?\\.\\w+$", "");
    }

    public String topic() {
        return Text.slug(get(Keys.TOPIC));
    }

    public List<String> keywords() {
        return Stream.of(Keys.KEYWORDS, Keys.TAGS)
                .flatMap(key -> get(key).stream())
                .distinct()
                .toList();
    }

    public String branch() {
        return get(Keys.BRANCH);
    }

    public String status() {
        return Text.lower(get(Keys.STATUS));
    }

    /** Detected, and not yet confirmed. */
    public boolean isCandidate() {
        // The first release told of a detected correction once it was made twice.
        return status().equals(CANDIDATE) || (status().equals("repeated") && get(Keys.DETECTED));
    }

    public boolean isDone() {
        return Set.of(DONE, "closed", "completed").contains(status());
    }

    /** Whether a handoff still waits for someone. */
    public boolean isPendingAt(Instant now) {
        Instant expires = get(Keys.EXPIRES)
                .orElseGet(() -> updated.plus(Duration.ofDays(Long.parseLong(Setting.HANDOFF_DAYS.fallback))));
        return isLive() && !isDone() && expires.isAfter(now);
    }

    /** Whether a branch's note outlives the branch's merge. */
    public boolean isHandedOn() {
        if (kind == Kind.DECISION) return true;
        return kind != Kind.RULE
                && Kind.KEPT_CURRENT.contains(kind)
                && !openTodos().isEmpty();
    }

    /** What is still to do: the note itself if it is a todo, else its unticked checkboxes. */
    public List<String> openTodos() {
        if (isDone()) return List.of();
        List<String> boxes = body().openTodos();
        return kind == Kind.TODO && boxes.isEmpty() && !Text.lower(text()).contains("[x]") ? List.of(gist()) : boxes;
    }

    /** The text, preceded by the title unless it opens with it. */
    public String gist() {
        String text = text().startsWith("#") ? text().replaceFirst("^#+ +", "") : text();
        String opening = title.replace("…", "");
        if (text.isEmpty()) return title;
        return Text.line(text, opening.length() + 30).contains(opening) ? text : title + ": " + text;
    }

    /** The gist without the sections that follow its opening text. */
    public String lead() {
        String lead = text().contains("\n## ") ? body().lead() : "";
        return lead.isEmpty() ? gist() : with(content.withBody(lead)).gist();
    }

    /** What it says to do: a lesson's title and fix, or any other note's gist. */
    public String advice() {
        String fix = body().section(Body.FIX);
        if (fix.isEmpty()) return gist();
        return title + "\n"
                + fix.lines().filter(line -> !line.startsWith("```")).collect(joining("\n"));
    }

    /** Its lead as one line of Markdown. The breaks stay, since in code and lists they carry meaning. */
    public String markdownLine(int limit) {
        return Text.line(lead().replaceAll("\\s*\n", "<br>"), limit);
    }

    /** Its point, on one line of at most that length. */
    public String line(int limit) {
        return Text.line(
                kind == Kind.LESSON && body().has(Body.FIX) ? advice().replaceFirst("\n", " — ") : lead(), limit);
    }

    /** The tag that attributes it: its id, kind, date and the session that it came from. */
    public String label() {
        Optional<SessionId> from =
                kind == Kind.SESSION ? Optional.empty() : provenance().session();
        String session = from.isEmpty() ? "" : ", session " + from.get().start();
        return "[" + id + " " + kind + ", " + Dates.day(updated) + session + "]";
    }

    /** With its file's name, if someone chose that and the title does not say it. */
    public String namedLabel() {
        String name = isForeign() ? "" : Text.line(givenName(), 80);
        boolean said = Text.slug(title).contains(Text.slug(name)) || name.equals(id.value());
        return said ? label() : label() + " " + name + ":";
    }

    /** A handoff's line that says where to find it. */
    public String pointer() {
        return label() + (branch().isEmpty() ? " " : " on branch " + Text.line(branch(), 80) + ": ") + title;
    }

    /** What in its front matter could not be understood, and so was passed over. */
    public List<String> faults() {
        var faults = new ArrayList<String>();
        for (Key<Optional<Instant>> key : List.of(Keys.CREATED, Keys.UPDATED, Keys.DATE, Keys.EXPIRES)) {
            String typed = get(Key.text(key.name()));
            if (!typed.isEmpty() && get(key).isEmpty())
                faults.add(key.name() + " \"" + typed + "\" is not a date, or could be two; write it as 2026-01-31");
        }
        String typedKind = get(Key.text(Keys.KIND.name()));
        if (!typedKind.isEmpty() && get(Keys.KIND).isEmpty()) faults.add(Kind.notAKind(typedKind));
        if (text().matches("(?s)---\\n\\w+:.*")) faults.add("its front matter has no closing ---");
        return faults;
    }

    @JsonValue
    public NoteListing listing() {
        return NoteListing.of(this);
    }
}
