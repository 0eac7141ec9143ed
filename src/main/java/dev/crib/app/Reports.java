package dev.crib.app;

import dev.crib.agent.AgentFiles;
import dev.crib.base.system.Io;
import dev.crib.base.system.Program;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.feature.context.InjectionLog;
import dev.crib.feature.guard.RuleGuards;
import dev.crib.feature.report.Diary;
import dev.crib.feature.report.Health;
import dev.crib.feature.report.NoteReport;
import dev.crib.feature.report.Onboarding;
import dev.crib.feature.report.PageData;
import dev.crib.feature.report.ProjectDraft;
import dev.crib.feature.report.Velocity;
import dev.crib.feature.report.ViewPage;
import dev.crib.feature.report.WeeklyReview;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Origin;
import dev.crib.memory.store.Provenance;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** What memory adds up to, for people. */
public record Reports(Caller caller, RuleGuards guards, AgentFiles agent) {
    private static final String DRAFTED = "project";

    /** In the background, because some openers stay until the browser is closed. */
    private static final String OPEN = "for opener in wslview xdg-open open; do command -v $opener && "
            + "{ $opener \"$0\" >/dev/null 2>&1 & exit 0; }; done; exit 1";

    public record Drafted(String title, String text) {}

    public NoteReport diary(Instant date, String reflection) {
        return written(memory -> caller.transact(tx -> Diary.write(tx, memory, date, reflection)));
    }

    public NoteReport reviewWeek() {
        return written(memory -> new WeeklyReview(memory, guards::enforces).write(caller.store()));
    }

    private NoteReport written(Function<Memory, Note> writer) {
        caller.placeForWriting();
        Memory memory = caller.memory();
        return NoteReport.of(writer.apply(memory), memory.confidence());
    }

    public String onboarding(boolean forTeam) {
        return new Onboarding(caller.settledMemory(), new ProjectDraft(caller.place(), agent)).write(forTeam);
    }

    public Velocity.Listing velocity() {
        return Velocity.of(caller.catalog(), caller.place().project()).listing();
    }

    /** {@code given} is "" for MEMORY.md at the project's root. */
    public Path export(String given) {
        Path file = caller.resolve(given, () -> caller.place().root().resolve("MEMORY.md"));
        if (Files.exists(file) && !Io.text(file).contains(Onboarding.EXPORT_MARK))
            throw new CribException(file + " was not written by Crib, so it is left alone. Name another file.");
        caller.store().disk().write(file, onboarding(true));
        return file;
    }

    public List<Drafted> draftFromRepository() {
        var notes = new ArrayList<Drafted>();
        var draft = new ProjectDraft(caller.place(), agent);
        draft.notes(caller.store().now()).forEach((title, text) -> notes.add(new Drafted(title, text)));
        if (notes.isEmpty())
            throw new CribException(
                    "There is no manifest, README or history here to draft from. `crib save` records what you know.");
        return notes;
    }

    /** An earlier draft's note is replaced, unless someone has put it into words of their own. */
    public void save(List<Drafted> notes) {
        Scope project = caller.placeForWriting().project();
        Catalog catalog = caller.catalog();
        Instant now = caller.store().now();
        var author = new Author(Provenance.by(Origin.TOOL, caller.session()), "", now);
        for (Drafted note : notes) {
            FrontMatter given = FrontMatter.empty()
                    .with(Keys.TITLE, note.title())
                    .with(Keys.TOPIC, DRAFTED)
                    .withBody(note.text());
            Filter namesakes = Filter.LIVE.scope(project).topic(DRAFTED).titled(note.title());
            Optional<Note> earlier =
                    catalog.newest(namesakes).filter(old -> old.provenance().origin() == Origin.TOOL);
            if (earlier.isPresent()) caller.save(author, saver -> saver.update(earlier.get(), given, List.of()));
            else caller.save(author, saver -> saver.save(project, "", given, List.of()));
        }
    }

    /** Writes the page. {@code output} is "" for its place in the store. */
    public Path page(String output) {
        Memory memory = caller.memory();
        Path file = caller.resolve(output, caller.store().layout()::page);
        var places = new HashMap<Scope, Workplace>();
        Stream.concat(Stream.of(memory.place()), caller.sessions().locator().known().stream())
                .filter(place -> Files.isDirectory(place.root()))
                .forEach(place -> places.putIfAbsent(place.project(), place));
        List<InjectionLog.Entry> told = new InjectionLog(caller.store()).all();
        Stream<PageData.Shown> projects = caller.projects().all().stream().map(project -> {
            Scope id = project.id();
            Optional<Memory> local = Optional.ofNullable(places.get(id)).map(caller.memories()::at);
            Optional<Health> health = local.map(there -> Health.of(there, caller.drift(there)));
            Velocity.Listing velocity = Velocity.of(memory.catalog(), id).listing();
            return new PageData.Shown(
                    id, project.name(), Optional.of(velocity), health, Optional.of(tokensByDay(told, id)));
        });
        caller.store().disk().scratch().write(file, ViewPage.render(PageData.of(memory, projects)));
        return file;
    }

    private static Map<String, Integer> tokensByDay(List<InjectionLog.Entry> told, Scope project) {
        var tokens = new TreeMap<String, Integer>();
        for (InjectionLog.Entry entry : told) {
            if (entry.project().equals(project))
                tokens.merge(Dates.day(entry.time()).toString(), entry.tokens(), Integer::sum);
        }
        return tokens;
    }

    /** False if this machine has nothing to open it with. */
    public boolean open(Path page) {
        List<String> command = List.of("sh", "-c", OPEN, page.toString());
        return Program.run(caller.environment().variables(), Io.parent(page), Duration.ofSeconds(5), command)
                .succeeded();
    }
}
