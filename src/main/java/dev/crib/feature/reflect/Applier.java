package dev.crib.feature.reflect;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.function.Predicate.not;

import dev.crib.base.text.Body;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Twins;
import dev.crib.memory.search.Word;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Bookmark;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.EntryType;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.Provenance;
import dev.crib.memory.store.Quote;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Transaction;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Writes the points of an answer that pass the checks, gives each session its account, and marks the pack read. */
final class Applier {
    private static final int MOST_QUOTES = 8;
    private static final int LONGEST_QUOTE = 300;
    private static final int MOST_ITEMS = 8;

    private final Transaction tx;
    private final Feedback feedback;
    private final Pack pack;
    private final Checks checks;
    private final Known known;
    private final Journal.Draft journal;
    private final Map<NoteId, Note> added = new LinkedHashMap<>();
    private final Map<NoteId, Note> confirmed = new LinkedHashMap<>();
    private final List<Note> replaced = new ArrayList<>();
    private final List<String> dropped = new ArrayList<>();
    private final List<String> proposals = new ArrayList<>();

    Applier(Transaction tx, Feedback feedback, Pack pack, Known known, Journal.Draft journal) {
        this.tx = tx;
        this.feedback = feedback;
        this.pack = pack;
        this.checks = new Checks(tx.store(), pack, known);
        this.known = known;
        this.journal = journal;
    }

    /** The bookmarks move last, so that a kill can make a pack be read twice, but never not at all. */
    Learned apply(Answer answer) {
        if (answer.misshapen() > 0)
            dropped.add("Dropped " + Text.count(answer.misshapen(), "note") + " of the wrong shape.");
        for (Answer.Point point : answer.points()) {
            switch (checks.of(point)) {
                case Checks.Drop(String reason) ->
                    dropped.add(
                            "Dropped \"" + Text.line(Redactor.redact(Text.join(" ", point.same(), point.text())), 80)
                                    + "\": " + reason + ".");
                case Checks.Confirm(Note note, String wording, List<Quote> quotes) -> confirm(note, wording, quotes);
                case Checks.Add add -> add(add, point);
            }
        }
        for (Note candidate : pack.candidates()) {
            journal.keep(candidate);
            tx.archive(candidate, Shelf.STALE);
        }
        int finished = 0;
        for (Pack.Stretch stretch : pack.stretches())
            if (markRead(stretch, answer.accountOf(stretch.session()))) finished++;
        return new Learned(
                finished, List.copyOf(added.values()), List.copyOf(confirmed.values()), replaced, dropped, proposals);
    }

    private void add(Checks.Add add, Answer.Point point) {
        if (added.containsKey(add.id())) return;
        List<Note> retired =
                add.replaced().stream().filter(old -> Files.exists(old.path())).toList();
        List<Quote> quotes = kept(add.quotes(), add.text());
        var author =
                new Author(Provenance.distilled(quotes), "", quotes.getFirst().time());
        FrontMatter content = author.draft(add.id(), add.kind(), Note.titleOf(add.text()), add.text())
                .at(Keys.UPDATED, quotes.getLast().time())
                .with(Checks.WORDING, Checks.fingerprint(add.text()))
                .with(Keys.TOPIC, known.topicOf().apply(add.text()))
                .with(Keys.KEYWORDS, items(point.keywords(), 40))
                .with(Keys.TRIGGERS, items(point.commands(), 80))
                .adding(Keys.TRIGGERS, items(point.errors(), 80))
                .with(Keys.FILES, items(point.files(), 120))
                .with(Keys.REQUESTS, items(point.requests(), 80))
                .with(Keys.SUPERSEDES, retired.stream().map(Note::id).toList());
        // What Crib saw of the failure is more exact than a model's guess at it.
        for (Note old : retired) {
            if (old.content().has(Keys.SIGNATURE))
                content = content.with(Keys.SIGNATURE, old.get(Keys.SIGNATURE))
                        .with(Keys.TRIGGERS, old.get(Keys.TRIGGERS));
        }
        Note note = tx.create(
                pack.project(), "", content.with(Keys.STATUS, add.backed() ? "" : Note.CANDIDATE), Shelf.LIVE);
        if (!add.backed()) {
            proposals.add(
                    "You did not say this, so it waits for `crib rules approve " + note.id() + "`: " + note.line(200));
            return;
        }
        added.put(note.id(), note);
        for (Note old : retired) {
            journal.keep(old);
            tx.supersede(old, note.id());
            if (!old.get(Keys.DETECTED)) replaced.add(old);
        }
        for (Note other : add.disputed())
            proposals.add(note.id() + " may contradict " + other.id() + ": \"" + other.title()
                    + "\". If that is out of date: crib save --id " + note.id() + " --supersedes " + other.id());
        Twins.of(note, known.memory(), known.projects())
                .ifPresent(twins -> proposals.add("Another project holds much the same as " + note.id()
                        + ". If it holds everywhere: crib promote --global " + note.id()));
        countRepeats(note, add.quotes());
    }

    private void confirm(Note indexed, String wording, List<Quote> quotes) {
        Note note = tx.store().read(indexed.path()).orElse(null);
        if (note == null) return;
        countRepeats(note, quotes);
        confirmed.put(note.id(), note);
        if (!checks.mayChange(note)) return;
        Provenance from = note.provenance();
        List<Quote> all =
                kept(Stream.concat(from.quotes().stream(), quotes.stream()).toList(), note.text());
        journal.keep(note);
        UnaryOperator<FrontMatter> reword = content -> Provenance.distilled(all)
                .madeAlsoFrom(from)
                .into(content)
                .with(Keys.TITLE, Note.titleOf(wording))
                .with(Checks.WORDING, Checks.fingerprint(wording))
                .at(Keys.UPDATED, all.getLast().time())
                .withBody(wording);
        confirmed.put(
                note.id(), wording.isEmpty() ? tx.update(note, from.withQuotes(all)::into) : tx.replace(note, reword));
    }

    /** Each later session in which the person had to say it again confirms it, and counts as a miss. */
    private void countRepeats(Note note, List<Quote> quotes) {
        var events = new LinkedHashMap<String, Feedback.Event>();
        for (Quote quote : quotes) {
            if (note.isFrom(Optional.of(quote.session())) || quote.time().isBefore(note.created())) continue;
            List<Feedback.Signal> signals = note.kind() == Kind.LESSON
                    ? List.of(Feedback.Signal.SEEN)
                    : quote.isPersons() ? List.of(Feedback.Signal.MISSED, Feedback.Signal.REINFORCED) : List.of();
            for (Feedback.Signal signal : signals) {
                String id = Ids.derived(note.id() + " " + signal + " " + quote.session());
                events.putIfAbsent(id, new Feedback.Event(id, note.id(), signal, quote.time()));
            }
        }
        List<Feedback.Event> fresh = feedback.unrecorded(List.copyOf(events.values()));
        fresh.forEach(journal::keep);
        feedback.record(tx, fresh);
    }

    /** Says whether all of the session is read now. */
    private boolean markRead(Pack.Stretch stretch, Optional<Answer.Account> account) {
        Conversation conversation = stretch.conversation();
        journal.keep(stretch.session());
        Note read = tx.update(stretch.session(), content -> {
            FrontMatter marked = stretch.until().into(content, conversation);
            return account.map(given -> told(marked, given, conversation)).orElse(marked);
        });
        return !Bookmark.isUnread(read.content());
    }

    /** A name that the person gave it stays. Until all of it is read, so do the extracts that say how it ended. */
    private static FrontMatter told(FrontMatter record, Answer.Account account, Conversation conversation) {
        String title = Text.clip(Answer.words(account.title()), 100);
        FrontMatter titled =
                title.isEmpty() || !conversation.texts(EntryType.NAMED).isEmpty()
                        ? record
                        : record.with(Keys.TITLE, title);
        if (Answer.words(account.outcome()).isEmpty() || Bookmark.isUnread(record)) return titled;
        return titled.withBody(new Body(record.body())
                .withItems(Body.DONE, items(List.of(account.outcome()), 400))
                .withItems(Body.TODOS, items(account.left(), 200))
                .withSection(Body.QUESTIONS, "")
                .text());
    }

    /** The first and the latest, one for each record. Others' words give way to the person's. */
    private static List<Quote> kept(List<Quote> quotes, String text) {
        var records = new HashSet<String>();
        var kept = new ArrayList<>(quotes.stream()
                .filter(quote -> records.add(quote.record()))
                .sorted(comparing(Quote::time))
                .toList());
        if (kept.size() > MOST_QUOTES && kept.stream().anyMatch(Quote::isPersons)) kept.removeIf(not(Quote::isPersons));
        if (kept.size() > MOST_QUOTES)
            kept.subList(MOST_QUOTES / 2, kept.size() - MOST_QUOTES / 2).clear();
        return kept.stream()
                .map(quote -> quote.saying(nearest(quote.text(), text)))
                .toList();
    }

    /** Of a long record, from the sentence that shares most with the note. */
    private static String nearest(String said, String text) {
        if (said.length() <= LONGEST_QUOTE) return said;
        Set<String> terms = Word.terms(text);
        String best = Text.sentences(said).stream()
                .max(comparingLong(sentence ->
                        Word.terms(sentence).stream().filter(terms::contains).count()))
                .orElse(said);
        int start = Math.max(0, said.indexOf(best));
        return Text.clip((start > 0 ? "…" : "") + said.substring(start), LONGEST_QUOTE);
    }

    private static List<String> items(List<String> given, int longest) {
        return given.stream()
                .map(item -> Text.clip(Answer.words(item), longest))
                .filter(not(String::isEmpty))
                .distinct()
                .limit(MOST_ITEMS)
                .toList();
    }
}
