package dev.crib.memory.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One Markdown file of memory. What its front matter leaves out is derived from the file. */
public record Note(
        Path path,
        NoteLocation place,
        FrontMatter content,
        String id,
        Kind kind,
        String title,
        Instant created,
        Instant updated) {
    public static final int MAX_BYTES = 4 << 20;
    public static final String CANDIDATE = "candidate";
    public static final String DONE = "done";
    /** A relative path with an extension. */
    public static final Pattern FILE = Pattern.compile(
            "(?<![\\w/.~:@-])(?:\\.?[\\w-][\\w.-]{0,80}/){0,20}[\\w-][\\w.-]{0,80}\\.[A-Za-z]\\w{0,5}(?![\\w/(-]|\\.\\w)");

    private static final Pattern LINK = Pattern.compile("]\\(<?([^)<>:#\\p{Cntrl}]{1,500}\\.md)>?(?:#[^)]{0,200})?\\)");
    private static final Pattern SAFE_ID = Pattern.compile("[\\w-][\\w.-]{0,63}");

    public static Note of(Path path, NoteLocation place, FrontMatter content, Instant modified) {
        String id = Text.lower(content.text("id"));
        if (!SAFE_ID.matcher(id).matches())
            id = place.isMe() ? "me" : Ids.derived(place.scope() + place.foreign() + place.name());
        Kind kind = Kind.parse(content.text("kind"))
                .or(() -> Kind.parse(content.text("type")))
                .orElse(place.isMe() ? Kind.PREFERENCE : Kind.FACT);
        String title = Stream.of("title", "name")
                .map(content::text)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElseGet(() -> titleOf(content.body()));
        Optional<Instant> created = content.time("created").or(() -> content.time("date"));
        Instant updated = content.time("updated").or(() -> created).orElse(modified);
        return new Note(
                path,
                place,
                content,
                id,
                kind,
                Text.line(title.isEmpty() ? Io.stem(path) : title, 200),
                created.orElse(updated),
                updated);
    }

    /** The opening heading, or else the first sentence. */
    public static String titleOf(String text) {
        String first = text.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("```"))
                .findFirst()
                .orElse("");
        String line = Body.withoutCheckbox(Text.clip(first, 400).replaceFirst("^\\s*(#+|[-*])\\s+", ""));
        return Text.sentences(line).stream()
                .findFirst()
                .map(sentence -> Text.clip(sentence.replaceFirst("[.。:：]$", ""), 80))
                .orElse("");
    }

    public Body body() {
        return new Body(content.body());
    }

    public String scope() {
        return place.scope();
    }

    public boolean isLive() {
        return place.shelf() == Shelf.LIVE;
    }

    /** When it was archived, as a stamp that sorts in time order; "" if it was not. */
    public String archivedAt() {
        int depth = path.getNameCount() - Path.of(place.name()).getNameCount() - 1;
        return isLive() ? "" : path.getName(depth).toString();
    }

    /** The same note with other content. */
    public Note with(FrontMatter changed) {
        return of(path, place, changed, updated);
    }

    public String topic() {
        return Text.slug(content.text("topic"));
    }

    public List<String> keywords() {
        return Stream.of("keywords", "tags")
                .flatMap(key -> content.list(key).stream())
                .distinct()
                .toList();
    }

    public String branch() {
        return content.text("branch");
    }

    public String status() {
        return Text.lower(content.text("status"));
    }

    /** Detected, and not yet confirmed. */
    public boolean isCandidate() {
        return status().equals(CANDIDATE);
    }

    public boolean isDone() {
        return Set.of(DONE, "closed", "completed").contains(status());
    }

    /** As the index, and so Claude, may see it. */
    public Note redacted() {
        return with(content.redacted());
    }

    /** Who it came from: a person, the model or tool output. */
    public String origin() {
        String origin = Text.lower(content.text("origin"));
        if (Set.of("person", "model", "tool").contains(origin)) return origin;
        return place.foreign() ? "model" : "person";
    }

    /** The session that it came from, or "". */
    public String session() {
        String own = Json.text(content.values().path("source"), "session");
        return own.isEmpty() ? Json.text(content.values().path("metadata"), "originSessionId") : own;
    }

    /** The transcript record that it came from, or "". */
    public String record() {
        return Json.text(content.values().path("source"), "uuid");
    }

    /** What is still to do: the note itself if it is a todo, else its unticked checkboxes. */
    public List<String> openTodos() {
        if (isDone()) return List.of();
        List<String> boxes = body().openTodos();
        boolean ticked = Text.lower(content.body()).contains("[x]");
        return kind == Kind.TODO && boxes.isEmpty() && !ticked ? List.of(gist()) : boxes;
    }

    /** The text, preceded by the title unless it opens with it. */
    public String gist() {
        String text = content.body().startsWith("#") ? content.body().replaceFirst("^#+ +", "") : content.body();
        String opening = title.replace("…", "");
        if (text.isEmpty()) return title;
        return Text.line(text, opening.length() + 30).contains(opening) ? text : title + ": " + text;
    }

    /** The files that it seems to mention. */
    public List<String> files() {
        return FILE.matcher(Text.clip(content.body(), 10_000))
                .results()
                .map(MatchResult::group)
                .filter(file -> file.length() > 3)
                .distinct()
                .limit(20)
                .toList();
    }

    /** The targets of its links to other Markdown files. */
    public List<String> links() {
        return LINK.matcher(content.body())
                .results()
                .map(link -> link.group(1).replace("%20", " "))
                .toList();
    }

    /** What in its front matter could not be understood, and so was passed over. */
    public List<String> faults() {
        Stream<String> dates = Stream.of("created", "updated", "date", "expires")
                .filter(key -> !content.text(key).isEmpty() && content.time(key).isEmpty())
                .map(key ->
                        key + " \"" + content.text(key) + "\" is not a date, or could be two; write it as 2026-01-31");
        Stream<String> kinds = Stream.of(content.text("kind"))
                .filter(name -> !name.isEmpty() && Kind.parse(name).isEmpty())
                .map(Kind::notAKind);
        Stream<String> fences = Stream.of("its front matter has no closing ---")
                .filter(_ -> content.body().matches("(?s)---\\n\\w+:.*"));
        Stream<String> encoding = Stream.of("it is not UTF-8; save it as that")
                .filter(_ ->
                        content.body().indexOf('\uFFFD') >= 0 || content.body().indexOf(0) >= 0);
        return Stream.of(dates, kinds, fences, encoding)
                .flatMap(Function.identity())
                .toList();
    }

    /** The gist without the sections that follow its opening text. */
    public String lead() {
        return content.body().contains("\n## ") && !body().lead().isEmpty()
                ? with(content.withBody(body().lead())).gist()
                : gist();
    }

    /** The note for scripts. */
    public ObjectNode toJson() {
        ObjectNode json = Json.object()
                .put("id", id)
                .put("kind", kind.toString())
                .put("title", title)
                .put("path", path.toString())
                .put("scope", scope())
                .put("shelf", place.shelf().toString())
                .put("topic", topic())
                .put("branch", branch())
                .put("status", status())
                .put("origin", origin())
                .put("created", Dates.stamp(created))
                .put("updated", Dates.stamp(updated));
        json.putObject("source")
                .put("session", session().isEmpty() ? null : session())
                .put("uuid", record().isEmpty() ? null : record());
        return json;
    }
}
