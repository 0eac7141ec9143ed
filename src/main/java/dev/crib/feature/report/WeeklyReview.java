package dev.crib.feature.report;

import static dev.crib.memory.search.Filter.Mark.CANDIDATE;
import static dev.crib.memory.search.Filter.Mark.FOREIGN;
import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.text.Body;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Json;
import dev.crib.base.text.Key;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Memory;
import dev.crib.memory.search.Similarity;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Origin;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Transaction;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reviews a project's week. It counts and gathers evidence; judging, and removing anything, are left to others. */
public final class WeeklyReview {
    private static final int DAYS = 7;
    private static final int QUIET_DAYS = 30;

    private static final int RULES_COMPARED = 100;

    private static final Key<JsonNode> COUNTS = Key.any("counts");

    /** What is proposed for a note. */
    public enum Proposal {
        ESCALATE("Repeat offenders: make a hard rule with `crib rules enforce`"),
        PATTERN("Patterns: `crib rules approve` those that should hold"),
        CONDENSE("Condense: `crib save --id`, or `crib tidy`"),
        COVERED("Covered by a rule: `crib forget`"),
        CLEAR("Internalised: `crib rules clear`"),
        REMOVE("Proposed for removal: `crib forget`"),
        KEEP("Keep");

        final String heading;

        Proposal(String heading) {
            this.heading = heading;
        }
    }

    private record Remark(Note note, Proposal proposal, String evidence) {
        String line() {
            return note.id() + " " + note.kind() + ": " + note.title() + " (" + evidence + ")";
        }
    }

    private record Stated(Note note, Similarity point) {
        Stated(Note note) {
            this(note, Similarity.of(note.body().lead()));
        }
    }

    private final Memory memory;
    private final Catalog catalog;
    private final Confidence confidence;
    private final Predicate<Note> enforced;
    private final Instant since;

    public WeeklyReview(Memory memory, Predicate<Note> enforced) {
        this.memory = memory;
        this.catalog = memory.catalog();
        this.confidence = memory.confidence();
        this.enforced = enforced;
        this.since = memory.now().minus(Duration.ofDays(DAYS));
    }

    public Note write(NoteStore store) {
        var rules = new HashMap<Integer, List<Stated>>();
        for (Note note : catalog.notes(memory.here().kind(Kind.RULE).without(CANDIDATE))) {
            var rule = new Stated(note);
            for (int term : rule.point().subject().hashes().toArray())
                rules.computeIfAbsent(term, _ -> new ArrayList<>()).add(rule);
        }
        List<Note> offenders = memory.recurringMistakes();
        List<Remark> reviewed = catalog.stream(
                        memory.project().kinds(Kind.KNOWLEDGE).without(FOREIGN))
                .map(note -> followUp(review(note, rules), offenders))
                .filter(remark -> remark.proposal() != Proposal.KEEP || isRecent(remark.note()))
                .toList();
        return store.transact(tx -> report(tx, withPatterns(reviewed).toList()));
    }

    /** A rule that covers a note shares half its subject, so it shares one of any larger half: the rarer is cheaper. */
    private static Optional<Note> coveringRule(Note note, Map<Integer, List<Stated>> rulesByTerm) {
        if (note.kind() == Kind.RULE || rulesByTerm.isEmpty()) return Optional.empty();
        Similarity point = new Stated(note).point();
        return point.subject()
                .hashes()
                .mapToObj(term -> rulesByTerm.getOrDefault(term, List.of()))
                .sorted(comparingInt(List::size))
                .limit(point.subject().size() / 2 + 1)
                .flatMap(List::stream)
                .limit(RULES_COMPARED)
                .filter(rule -> rule.point().reaches(Similarity.RELATED, point))
                .map(Stated::note)
                .findFirst();
    }

    private Remark review(Note note, Map<Integer, List<Stated>> rulesByTerm) {
        Optional<Note> rule = coveringRule(note, rulesByTerm);
        if (rule.isPresent())
            return new Remark(note, Proposal.COVERED, "by " + rule.get().id());
        if (note.isCandidate() && Dates.daysBetween(note.updated(), memory.now()) > QUIET_DAYS)
            return new Remark(note, Proposal.REMOVE, "a candidate since " + Dates.day(note.updated()));
        double trust = confidence.of(note);
        if (trust < Confidence.LOW) return new Remark(note, Proposal.REMOVE, "confidence " + trust);
        int tokens = Text.tokens(note.text());
        if (tokens > 400 && isRecent(note) && note.kind() != Kind.DECISION)
            return new Remark(note, Proposal.CONDENSE, "about " + tokens + " tokens");
        return new Remark(note, Proposal.KEEP, note.isCandidate() ? "a candidate" : "confidence " + trust);
    }

    private Remark followUp(Remark remark, List<Note> offenders) {
        Note note = remark.note();
        Optional<Instant> last = confidence.mistakes(note).max(Instant::compareTo);
        if (remark.proposal() != Proposal.KEEP || last.isEmpty() || enforced.test(note)) return remark;
        if (Dates.daysBetween(last.get(), memory.now()) > QUIET_DAYS) {
            int sessions = catalog.count(memory.project().kind(Kind.SESSION).since(last.get()));
            String evidence = "not missed in " + sessions + " sessions, since " + Dates.day(last.get());
            return sessions >= 5 && note.kind() != Kind.LESSON ? new Remark(note, Proposal.CLEAR, evidence) : remark;
        }
        if (offenders.stream().map(Note::id).noneMatch(note.id()::equals)) return remark;
        String times = Text.count(confidence.mistakes(note).count(), "time");
        return new Remark(note, Proposal.ESCALATE, times + " on " + Text.count(memory.daysMistaken(note), "day"));
    }

    /** A second look at what is kept: points that were made more than once. */
    private Stream<Remark> withPatterns(List<Remark> remarks) {
        var kept = new LinkedHashMap<Path, Stated>();
        remarks.stream()
                .filter(remark -> remark.proposal() == Proposal.KEEP)
                .limit(300)
                .map(Remark::note)
                .forEach(note -> kept.putIfAbsent(note.path(), new Stated(note)));
        return remarks.stream().map(remark -> {
            Stated own = kept.get(remark.note().path());
            if (own == null) return remark;
            List<String> alike = kept.values().stream()
                    .filter(other -> !other.note().path().equals(own.note().path())
                            && other.point().reaches(Similarity.RELATED, own.point()))
                    .map(other -> other.note().id().value())
                    .toList();
            if (alike.isEmpty()) return remark;
            return new Remark(remark.note(), Proposal.PATTERN, "like " + String.join(", ", alike));
        });
    }

    private Note report(Transaction tx, List<Remark> remarks) {
        Scope project = memory.place().project();
        String name = "reflection-" + Dates.day(tx.now()) + "-" + tx.machine();
        NoteId id = NoteId.derived(project + name);
        ObjectNode counts = Json.object();
        for (Kind kind : List.of(Kind.SESSION, Kind.RULE, Kind.LESSON))
            counts.put(kind + "s", catalog.count(memory.project().since(since).kind(kind)));
        Stream<Instant> mistakes = remarks.stream().map(Remark::note).flatMap(confidence::mistakes);
        counts.put("mistakes", mistakes.filter(since::isBefore).count());
        Optional<Note> last = reports().filter(note -> !note.id().equals(id)).findFirst();
        var lead = new StringBuilder("In the last " + DAYS + " days");
        last.ifPresent(note -> lead.append(", against the report of " + Dates.day(note.created())));
        lead.append(":\n");
        counts.forEachEntry((counted, count) -> {
            lead.append("\n- " + counted + ": " + count);
            last.ifPresent(note ->
                    lead.append(" (was " + note.get(COUNTS).path(counted).asInt() + ")"));
        });
        var body = new Body(lead.toString());
        for (Proposal proposal : Proposal.values()) {
            List<String> lines = remarks.stream()
                    .filter(remark -> remark.proposal() == proposal)
                    .map(Remark::line)
                    .toList();
            var shown = new ArrayList<>(lines.subList(0, Math.min(lines.size(), 25)));
            if (lines.size() > 25) shown.add("and " + (lines.size() - 25) + " more");
            body = body.withItems(proposal.heading, shown);
        }
        FrontMatter content = Author.unattached(Origin.TOOL, tx.now())
                .draft(id, Kind.REPORT, "Reflection of " + Dates.day(tx.now()), body.text())
                .with(Keys.DETECTED, true)
                .with(Keys.TOPIC, "reflection")
                .with(COUNTS, counts);
        return tx.put(tx.store().folder(project).resolve(Kind.REPORT.folder(), name + ".md"), content);
    }

    private Stream<Note> reports() {
        return catalog.notes(memory.project().kind(Kind.REPORT).topic("reflection"), 10).stream()
                .filter(note -> note.status().isEmpty());
    }

    private boolean isRecent(Note note) {
        return note.updated().isAfter(since)
                || confidence.eventsOf(note).stream()
                        .anyMatch(event -> event.time().isAfter(since));
    }
}
