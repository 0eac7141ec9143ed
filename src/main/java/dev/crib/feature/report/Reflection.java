package dev.crib.feature.report;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.text.Body;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Rulebook;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Point;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Detected;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Machine;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Workplace;
import io.smallrye.mutiny.Multi;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reviews a project's week. It counts and gathers evidence; judging, and removing anything, are left to others. */
public final class Reflection {
    private static final int DAYS = 7;
    private static final int QUIET_DAYS = 30;
    private static final int SESSIONS_WORTH_REVIEWING = 3;
    private static final int RULES_COMPARED = 100;
    private static final String DRAFT = "draft";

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

    record Finding(Note note, Proposal proposal, String evidence) {}

    private record Stated(Note note, Point point) {
        Stated(Note note) {
            this(note, Point.of(note));
        }
    }

    private final NoteStore store;
    private final Catalog catalog;
    private final Confidence confidence;
    private final Rulebook notebook;
    private final Workplace site;

    private final Predicate<Note> enforced;
    private final Instant since = Instant.now().minus(Duration.ofDays(DAYS));

    public Reflection(Rulebook notebook, Workplace site, Predicate<Note> enforced) {
        this.store = notebook.store();
        this.catalog = notebook.catalog();
        this.confidence = notebook.confidence();
        this.notebook = notebook;
        this.site = site;
        this.enforced = enforced;
    }

    /** A week has passed since the last one, or since work began, and there has been work to review. */
    public boolean isDue() {
        Instant last = previous().map(Note::created).orElse(Instant.EPOCH);
        Filter sessions = own().kind(Kind.SESSION).since(last);
        Instant weekAgo = since.truncatedTo(ChronoUnit.HOURS);
        return last.isBefore(since)
                && catalog.count(sessions.since(weekAgo)) >= SESSIONS_WORTH_REVIEWING
                && (!last.equals(Instant.EPOCH) || catalog.count(sessions.before(weekAgo)) > 0);
    }

    /** The service's runs are drafts: each replaces the last, and none counts as having reflected. */
    public Note run(boolean draft) {
        var rules = new HashMap<Integer, List<Stated>>();
        catalog.stream(Filter.LIVE.scopes(site.scopes()).kind(Kind.RULE).marked(Filter.Mark.CONFIRMED))
                .map(Stated::new)
                .forEach(rule -> rule.point()
                        .subject()
                        .hashes()
                        .forEach(term -> rules.computeIfAbsent(term, _ -> new ArrayList<>())
                                .add(rule)));
        List<Note> offenders = notebook.repeatOffenders(site);
        return Multi.createFrom()
                .items(() -> catalog.stream(own().kinds(Kind.KNOWLEDGE)))
                .select()
                .where(note -> !note.place().foreign())
                .map(note -> review(note, rules))
                .map(finding -> followUp(finding, offenders))
                .select()
                .where(finding -> finding.proposal() != Proposal.KEEP || isRecent(finding.note()))
                .collect()
                .asList()
                .map(this::withPatterns)
                .map(findings -> report(findings, draft))
                .await()
                .indefinitely();
    }

    /** A rule that covers a note shares half its subject, so it shares one of any larger half: the rarer is cheaper. */
    private static Optional<Note> coveringRule(Note note, Map<Integer, List<Stated>> rulesByTerm) {
        if (note.kind() == Kind.RULE || rulesByTerm.isEmpty()) return Optional.empty();
        Point point = Point.of(note);
        return point.subject()
                .hashes()
                .mapToObj(term -> rulesByTerm.getOrDefault(term, List.of()))
                .sorted(comparingInt(List::size))
                .limit(point.subject().size() / 2 + 1)
                .flatMap(List::stream)
                .limit(RULES_COMPARED)
                .filter(rule -> rule.point().isSameAs(point))
                .map(Stated::note)
                .findFirst();
    }

    private Finding review(Note note, Map<Integer, List<Stated>> rulesByTerm) {
        Optional<Note> rule = coveringRule(note, rulesByTerm);
        if (rule.isPresent())
            return new Finding(note, Proposal.COVERED, "by " + rule.get().id());
        if (note.isCandidate() && Dates.daysSince(note.updated()) > QUIET_DAYS)
            return new Finding(note, Proposal.REMOVE, "a candidate since " + Dates.day(note.updated()));
        if (confidence.of(note) < Confidence.LOW)
            return new Finding(note, Proposal.REMOVE, "confidence " + confidence.of(note));
        int tokens = Text.tokens(note.content().body());
        if (tokens > 400 && isRecent(note) && note.kind() != Kind.DECISION)
            return new Finding(note, Proposal.CONDENSE, "about " + tokens + " tokens");
        return new Finding(
                note, Proposal.KEEP, note.isCandidate() ? "a candidate" : "confidence " + confidence.of(note));
    }

    private Finding followUp(Finding finding, List<Note> offenders) {
        Note note = finding.note();
        Optional<Instant> last = confidence.mistakes(note).max(Instant::compareTo);
        if (finding.proposal() != Proposal.KEEP || last.isEmpty() || enforced.test(note)) return finding;
        if (Dates.daysSince(last.get()) > QUIET_DAYS) {
            int sessions = catalog.count(own().kind(Kind.SESSION).since(last.get()));
            return sessions >= 5 && note.kind() != Kind.LESSON
                    ? new Finding(
                            note,
                            Proposal.CLEAR,
                            "not missed in " + sessions + " sessions, since " + Dates.day(last.get()))
                    : finding;
        }
        boolean offends = offenders.stream().anyMatch(offender -> offender.id().equals(note.id()));
        return offends
                ? new Finding(
                        note,
                        Proposal.ESCALATE,
                        Text.count(confidence.mistakes(note).count(), "time") + " on "
                                + Text.count(notebook.days(note), "day"))
                : finding;
    }

    /** A second look at what is kept: points that were made more than once, and habits in the week's commands. */
    private List<Finding> withPatterns(List<Finding> findings) {
        Map<Path, Stated> kept = findings.stream()
                .filter(finding -> finding.proposal() == Proposal.KEEP)
                .limit(300)
                .collect(toMap(
                        finding -> finding.note().path(),
                        finding -> new Stated(finding.note()),
                        (first, _) -> first,
                        LinkedHashMap::new));
        Stream<Finding> reviewed = findings.stream().map(finding -> {
            Stated own = kept.get(finding.note().path());
            if (own == null) return finding;
            List<String> alike = kept.values().stream()
                    .filter(other -> !other.note().path().equals(own.note().path())
                            && other.point().isSameAs(own.point()))
                    .map(other -> other.note().id())
                    .toList();
            return alike.isEmpty()
                    ? finding
                    : new Finding(finding.note(), Proposal.PATTERN, "like " + String.join(", ", alike));
        });
        return Stream.concat(
                        reviewed,
                        Habits.detect(store, catalog, site.project()).stream()
                                .map(habit -> new Finding(habit, Proposal.PATTERN, "a habit")))
                .toList();
    }

    private Note report(List<Finding> findings, boolean draft) {
        Filter week = own().since(since);
        ObjectNode counts = Json.object()
                .put("sessions", catalog.count(week.kind(Kind.SESSION)))
                .put("corrections", catalog.count(week.kind(Kind.CORRECTION)))
                .put("lessons", catalog.count(week.kind(Kind.LESSON)))
                .put(
                        "mistakes",
                        findings.stream()
                                .flatMap(finding -> confidence.mistakes(finding.note()))
                                .filter(since::isBefore)
                                .count());
        Optional<Note> last = previous();
        String lead = "In the last " + DAYS + " days"
                + last.map(note -> ", against the report of " + Dates.day(note.created()))
                        .orElse("") + ":\n\n"
                + counts.propertyStream()
                        .map(count -> "- " + count.getKey() + ": " + count.getValue()
                                + last.map(note -> " (was "
                                                + note.content()
                                                        .values()
                                                        .path("counts")
                                                        .path(count.getKey())
                                                        .asInt() + ")")
                                        .orElse(""))
                        .collect(joining("\n"));
        var body = new Body(lead);
        for (Proposal proposal : Proposal.values()) {
            List<String> lines = findings.stream()
                    .filter(finding -> finding.proposal() == proposal)
                    .map(finding -> finding.note().id() + " " + finding.note().kind() + ": "
                            + finding.note().title() + " (" + finding.evidence() + ")")
                    .toList();
            body = body.withItems(
                    proposal.heading,
                    lines.size() <= 25
                            ? lines
                            : Stream.concat(lines.stream().limit(25), Stream.of("and " + (lines.size() - 25) + " more"))
                                    .toList());
        }
        String name = "reflection-" + (draft ? DRAFT : Dates.day(Instant.now())) + "-" + Machine.id(store);
        FrontMatter content = Detected.draft(
                        Kind.REPORT,
                        Ids.derived(site.project() + name),
                        "Reflection of " + Dates.day(Instant.now()),
                        Instant.now(),
                        "tool",
                        "",
                        "")
                .with("topic", "reflection")
                .with("status", draft ? DRAFT : "")
                .with("counts", counts)
                .withBody(body.text());
        return store.put(
                store.folder(site.project()).resolve(Kind.REPORT.folder()).resolve(name + ".md"), content);
    }

    private Optional<Note> previous() {
        return catalog.notes(own().kind(Kind.REPORT).topic("reflection"), 10).stream()
                .filter(note -> !note.status().equals(DRAFT))
                .findFirst();
    }

    private boolean isRecent(Note note) {
        return note.updated().isAfter(since)
                || confidence.eventsOf(note).stream()
                        .anyMatch(event -> event.time().isAfter(since));
    }

    private Filter own() {
        return Filter.LIVE.scope(site.project());
    }
}
