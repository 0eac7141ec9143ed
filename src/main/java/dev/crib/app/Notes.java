package dev.crib.app;

import static java.util.function.Predicate.not;

import dev.crib.base.system.Config;
import dev.crib.base.system.Setting;
import dev.crib.base.text.Body;
import dev.crib.base.text.CribException;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Forgetting;
import dev.crib.feature.notes.History;
import dev.crib.feature.notes.Purge;
import dev.crib.feature.notes.Saver;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteMerge;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Profile;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Workplace;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Saving, rating, forgetting and restoring notes. */
public record Notes(Caller caller, Config config, Purge purge) {
    /** Where text is saved. */
    public sealed interface Target {}

    /** {@code onBranch} is empty for the kind's default. The notes that it {@code supersedes} are retired. */
    public record New(boolean global, Optional<Boolean> onBranch, List<String> supersedes) implements Target {
        public static New in(boolean global) {
            return new New(global, Optional.empty(), List.of());
        }
    }

    /** In place of a note's text. The notes that it {@code supersedes} are retired. */
    public record Existing(String id, List<String> supersedes) implements Target {}

    /** Added to me.md. */
    public record Me() implements Target {}

    /** When a rule or lesson applies. */
    public record Conditions(List<String> triggers, List<String> files, List<String> agents) {
        public static final Conditions ALWAYS = new Conditions(List.of(), List.of(), List.of());
    }

    /** Whatever is empty was not given. */
    public record Draft(
            Optional<Kind> kind, String text, String title, String topic, List<String> keywords, Conditions when) {
        public static Draft of(Kind kind, String text) {
            return new Draft(Optional.of(kind), text, "", "", List.of(), Conditions.ALWAYS);
        }

        public static Draft lesson(String problem, String fix, List<String> triggers) {
            Body body = new Body("").withSection(Body.PROBLEM, problem.strip()).withSection(Body.FIX, fix.strip());
            var when = new Conditions(triggers, List.of(), List.of());
            return new Draft(Optional.of(Kind.LESSON), body.text(), "", "", List.of(), when);
        }

        private FrontMatter content() {
            return FrontMatter.empty()
                    .with(Keys.KIND, kind)
                    .with(Keys.TITLE, Text.oneLine(title))
                    .with(Keys.TOPIC, topic.strip())
                    .with(Keys.KEYWORDS, tidied(keywords))
                    .with(Keys.FILES, tidied(when.files()))
                    .with(Keys.TRIGGERS, tidied(when.triggers()))
                    .with(Keys.AGENTS, tidied(when.agents()))
                    .withBody(text);
        }

        private static List<String> tidied(List<String> items) {
            return items.stream()
                    .map(Text::oneLine)
                    .filter(not(String::isEmpty))
                    .distinct()
                    .toList();
        }
    }

    /** Notes by their ids or, if there are none, by their topic. */
    public record Choice(List<String> ids, String topic) {}

    public Saver.Result save(Draft draft, Target target) {
        FrontMatter given = draft.content();
        return switch (target) {
            case Me _ -> addToProfile(draft, given);
            case Existing(String id, List<String> supersedes) -> {
                Note note = caller.liveNote(id);
                List<Note> superseded = caller.liveNotes(supersedes);
                yield caller.save(caller.author(), saver -> saver.update(note, given, superseded));
            }
            case New where -> saveNew(given, where);
        };
    }

    /** Hands work to other windows and later sessions. */
    public Note handOff(String text) {
        return save(Draft.of(Kind.HANDOFF, text), New.in(false)).note();
    }

    public List<Lookup.Rated> rate(List<String> ids, Feedback.Signal signal) {
        List<Note> notes = caller.liveNotes(ids);
        caller.record(notes, signal);
        return Lookup.Rated.of(notes, caller.feedback().confidence());
    }

    /** Returns them, and what was made from them. */
    public List<Note> forget(Choice choice) {
        List<Note> notes = own(choice);
        Catalog catalog = caller.catalog();
        return caller.transact(tx -> Forgetting.forget(tx, catalog, notes));
    }

    public List<Note> destroy(Choice choice) {
        List<Note> notes = own(choice);
        purge.notes(notes);
        return notes;
    }

    public void destroyProject(String name) {
        caller.catalog();
        purge.project(caller.projects().named(name).id());
    }

    /** The latest first. */
    public List<Note> earlierVersions(String id) {
        return History.of(caller.catalog(), caller.catalog().named(id).id());
    }

    /** {@code version} counts from 1; with 0, it is the archived note itself or else its previous version. */
    public List<Note> restore(String id, int version) {
        Catalog catalog = caller.catalog();
        Note note = catalog.named(id);
        List<Note> earlier = History.of(catalog, note.id());
        int index = Math.max(version - 1, 0);
        boolean itself = !note.isLive() && version == 0;
        if (!itself && index >= earlier.size())
            throw new CribException(
                    note.id() + " is not archived, and has " + Text.count(earlier.size(), "earlier version")
                            + ". `crib list --archived` shows what can be restored.");
        return caller.transact(tx -> Forgetting.restore(tx, catalog, itself ? note : earlier.get(index)));
    }

    private Saver.Result addToProfile(Draft draft, FrontMatter given) {
        String text = draft.text();
        if (!draft.title().isEmpty())
            text = new Body("").withSection(given.get(Keys.TITLE), text).text();
        FrontMatter addition =
                given.with(Keys.KIND, Optional.empty()).with(Keys.TITLE, "").withBody(text);
        return caller.transact(tx -> {
            var outcome = Profile.read(tx.store()).isEmpty() ? Saver.Outcome.SAVED : Saver.Outcome.MERGED;
            return new Saver.Result(outcome, Profile.add(tx, addition));
        });
    }

    /** Decisions and todos are work notes: on a branch they are the branch's, until it is merged. */
    private Saver.Result saveNew(FrontMatter given, New where) {
        Kind kind = given.get(Keys.KIND).orElse(Kind.FACT);
        List<Note> superseded = caller.liveNotes(where.supersedes());
        Optional<Workplace> place = where.global() ? Optional.empty() : Optional.of(caller.placeForWriting());
        boolean onBranch = where.onBranch().orElse(kind == Kind.DECISION || kind == Kind.TODO);
        String branch = onBranch ? place.map(Workplace::overlay).orElse("") : "";
        if (!branch.isEmpty())
            caller.memories().branches().settle(caller.catalog(), place.orElseThrow(), Set.of(branch));
        Scope scope = place.map(Workplace::project).orElse(Scope.GLOBAL);
        Author author = caller.author();
        if (kind != Kind.HANDOFF) return caller.save(author, saver -> saver.save(scope, branch, given, superseded));
        FrontMatter clean = given.redacted();
        String title = clean.has(Keys.TITLE) ? clean.get(Keys.TITLE) : Note.titleOf(clean.body());
        FrontMatter content = NoteMerge.keys(author.draft(NoteId.random(), kind, title, clean.body()), clean);
        Duration life = Duration.ofDays(config.number(Setting.HANDOFF_DAYS));
        return caller.transact(tx -> {
            FrontMatter stamped = content.with(Keys.MACHINE, tx.machine())
                    .at(Keys.EXPIRES, tx.now().plus(life));
            Note handoff = tx.create(scope, branch, stamped, Shelf.LIVE);
            superseded.forEach(old -> tx.supersede(old, handoff.id()));
            return new Saver.Result(Saver.Outcome.SAVED, handoff);
        });
    }

    private List<Note> own(Choice choice) {
        if (choice.ids().isEmpty())
            return caller.topic(choice.topic()).stream()
                    .filter(not(Note::isForeign))
                    .toList();
        return caller.notes(choice.ids()).stream().map(NoteStore::requireOwn).toList();
    }
}
