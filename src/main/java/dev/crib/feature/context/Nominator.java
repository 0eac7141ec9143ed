package dev.crib.feature.context;

import static dev.crib.memory.search.Filter.Mark.DONE;
import static dev.crib.memory.search.Filter.Mark.FOREIGN;
import static dev.crib.memory.search.Filter.Mark.PROFILE;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.crib.base.text.Dates;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Message.Item;
import dev.crib.memory.search.Hit;
import dev.crib.memory.search.Memory;
import dev.crib.memory.search.Nearness;
import dev.crib.memory.search.Remark;
import dev.crib.memory.search.Remarks;
import dev.crib.memory.search.Similarity;
import dev.crib.memory.search.TermSet;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import java.util.List;
import java.util.stream.Stream;

/**
 * Points Claude to what a prompt marks as lasting, or repeats from other sessions. It only asks: no pattern can tell a
 * rule from a passing remark. {@code session} is the id of this session's own record.
 */
public record Nominator(Memory memory, NoteId session, ContextState context, NominationLog log) {
    /** Repeats wait while the last hundred prompts have had this many nominations. */
    private static final int RATION = 9;

    private static final int RATIONED_PROMPTS = 100;
    private static final int MOST_SHOWN = 2;
    private static final int MOST_WEIGHED = 5;
    private static final int CONSIDERED = 6;

    private record Candidate(Point point, List<Remark> earlier, List<Note> related) {}

    /** {@code phrases} are the person's own words for something lasting. */
    public Nomination forPrompt(String prompt, List<String> phrases) {
        List<Point> points = Point.in(prompt, phrases).stream()
                .filter(point -> point.marked() || !earlier(point).isEmpty())
                .toList();
        if (points.isEmpty()) return Nomination.NONE;
        List<List<TermSet>> recent = log.read(memory.place().project());
        List<Point> fresh = points.stream()
                .filter(point -> (point.marked() || hasRoom(recent)) && !wasNominated(point, recent))
                .sorted(comparing(point -> !point.marked()))
                .toList();
        return fresh.stream()
                .limit(MOST_WEIGHED)
                .map(point -> new Candidate(point, earlier(point), related(point)))
                .filter(candidate -> !isKept(candidate))
                .findFirst()
                .map(first -> new Nomination(
                        message(first, fresh), fresh.stream().map(Point::terms).toList()))
                .orElse(Nomination.NONE);
    }

    private static boolean hasRoom(List<List<TermSet>> recent) {
        Stream<List<TermSet>> latest = recent.reversed().stream().limit(RATIONED_PROMPTS);
        return latest.filter(points -> !points.isEmpty()).count() < RATION;
    }

    /** A marked point that differs by a word may be a new rule, and one that is made again has a second chance. */
    private boolean wasNominated(Point point, List<List<TermSet>> recent) {
        TermSet terms = point.terms();
        List<TermSet> same = recent.stream()
                .flatMap(List::stream)
                .filter(earlier -> point.marked()
                        ? terms.shares(earlier, terms.size() - terms.size() / 8)
                        : remarks().areAlike(terms, earlier))
                .toList();
        return same.size() > (point.marked() ? 1 : 0)
                || Stream.concat(Stream.of(terms), same.stream()).anyMatch(each -> context.holds(Point.item(each, "")));
    }

    private static boolean isKept(Candidate candidate) {
        return candidate.related().stream()
                .flatMap(note -> note.lead().lines().limit(50))
                .anyMatch(line -> Similarity.restates(candidate.point().text(), line));
    }

    private List<Remark> earlier(Point point) {
        return remarks().making(point.terms(), session);
    }

    private Remarks remarks() {
        return memory.catalog().remarks(memory.place().project());
    }

    private List<Note> related(Point point) {
        var notes = List.of(memory.here().kinds(Kind.KNOWLEDGE).without(DONE, FOREIGN, PROFILE));
        Stream<Note> found = memory.search().similar(point.text(), notes, CONSIDERED).stream()
                .map(Hit::note);
        return Nearness.among(found.filter(memory.confidence()::isTrusted), point.text());
    }

    private static Message message(Candidate shown, List<Point> points) {
        String line = "The prompt says " + quoted(shown.point().text()) + saidBefore(shown.earlier())
                + ". Only if that is meant to last beyond this task, keep it as a rule, preference or decision: `"
                + Nomination.COMMAND
                + " --kind KIND TEXT`"
                + (shown.related().isEmpty() ? "." : ", with `--supersedes ID` if it replaces a note below.");
        List<Item> items = points.stream()
                .map(point -> Point.item(point.terms(), point.marked() ? "marked as lasting" : "said before"))
                .toList();
        return shown.related().stream()
                .limit(MOST_SHOWN)
                .map(Nominator::item)
                .reduce(new Message(line, items), Message::and);
    }

    /** A note that had to be cut does not count as told, so recall may still give the rest. */
    private static Message item(Note note) {
        String line = note.line(160);
        boolean whole = line.equals(Text.oneLine(note.gist()));
        return new Message(
                "- " + note.label() + " " + line, whole ? List.of(Item.of(note, "near a nomination")) : List.of());
    }

    private static String saidBefore(List<Remark> earlier) {
        if (earlier.isEmpty()) return "";
        Stream<String> quotes = earlier.stream()
                .limit(MOST_SHOWN)
                .map(remark -> quoted(remark.text()) + " on " + Dates.day(remark.time()));
        return ", much as in " + Text.count(earlier.size(), "earlier session") + " (" + quotes.collect(joining(", "))
                + ")";
    }

    private static String quoted(String text) {
        return '"' + Text.line(text, 120).replace('"', '\'') + '"';
    }
}
