package dev.crib.app;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;

import dev.crib.agent.AgentFiles;
import dev.crib.base.system.Io;
import dev.crib.base.system.Program;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.feature.context.InjectionLog;
import dev.crib.feature.report.Diary;
import dev.crib.feature.report.Health;
import dev.crib.feature.report.NoteReport;
import dev.crib.feature.report.Onboarding;
import dev.crib.feature.report.PageData;
import dev.crib.feature.report.ProjectDraft;
import dev.crib.feature.report.Velocity;
import dev.crib.feature.report.ViewPage;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What memory adds up to, for people. */
public record Reports(Caller caller, Reflections reflections, AgentFiles agent) {
    private static final String DRAFTED = "project";

    /** In the background, because some openers stay until the browser is closed. */
    private static final String OPEN = "for opener in wslview xdg-open open; do command -v $opener && "
            + "{ $opener \"$0\" >/dev/null 2>&1 & exit 0; }; done; exit 1";

    public record Drafted(String title, String text) {}

    public NoteReport diary(Instant date, String reflection) {
        caller.placeForWriting();
        Memory memory = caller.memory();
        return NoteReport.of(
                caller.store().transact(tx -> Diary.write(tx, memory, date, reflection)), memory.confidence());
    }

    public NoteReport reflect() {
        caller.placeForWriting();
        Memory memory = caller.memory();
        return NoteReport.of(reflections.write(memory, false), memory.confidence());
    }

    public String onboarding(boolean forTeam) {
        return new Onboarding(caller.settledMemory(), new ProjectDraft(caller.place(), agent)).write(forTeam);
    }

    public Velocity.Listing velocity() {
        return Velocity.of(caller.catalog(), caller.place().project()).listing();
    }

    /** {@code given} is "" for MEMORY.md at the project's root. */
    public Path export(String given) {
        Path file = given.isEmpty()
                ? caller.place().root().resolve("MEMORY.md")
                : caller.environment().resolve(given);
        if (Files.exists(file) && !Io.text(file).contains(Onboarding.EXPORT_MARK))
            throw new CribException(file + " was not written by Crib, so it is left alone. Name another file.");
        caller.store().disk().write(file, onboarding(true));
        return file;
    }

    public List<Drafted> draftFromRepository() {
        List<Drafted> notes = new ProjectDraft(caller.place(), agent)
                .notes(caller.store().now()).entrySet().stream()
                        .map(note -> new Drafted(note.getKey(), note.getValue()))
                        .toList();
        if (notes.isEmpty())
            throw new CribException(
                    "There is no manifest, README or history here to draft from. `crib save` records what you know.");
        return notes;
    }

    /** An earlier draft's note is replaced, unless someone has put it into words of their own. */
    public void save(List<Drafted> notes) {
        Scope project = caller.placeForWriting().project();
        Catalog catalog = caller.catalog();
        var author = new Author(
                Provenance.by(Origin.TOOL, caller.session()), "", caller.store().now());
        for (Drafted note : notes) {
            FrontMatter given = FrontMatter.empty()
                    .with(Keys.TITLE, note.title())
                    .with(Keys.TOPIC, DRAFTED)
                    .withBody(note.text());
            Optional<Note> earlier = catalog.newest(
                            Filter.LIVE.scope(project).topic(DRAFTED).titled(note.title()))
                    .filter(old -> old.provenance().origin() == Origin.TOOL);
            caller.save(
                    author,
                    saver -> earlier.map(old -> saver.update(old, given))
                            .orElseGet(() -> saver.save(project, "", given, List.of())));
        }
    }

    /** Writes the page. {@code output} is "" for its place in the store. */
    public Path page(String output) {
        Memory memory = caller.memory();
        Path file = output.isEmpty()
                ? caller.store().layout().page()
                : caller.environment().resolve(output);
        List<Workplace> places = Stream.concat(Stream.of(memory.place()), caller.sessions().locator().known().stream())
                .filter(place -> Files.isDirectory(place.root()))
                .toList();
        List<InjectionLog.Entry> told = new InjectionLog(caller.store()).all();
        caller.store()
                .disk()
                .scratch()
                .write(
                        file,
                        ViewPage.render(PageData.of(
                                memory,
                                caller.sessions().projects().all().stream().map(project -> {
                                    Optional<Health> health = places.stream()
                                            .filter(place -> place.project().equals(project.id()))
                                            .findFirst()
                                            .map(caller.memories()::at)
                                            .map(there -> Health.of(there, caller.drift(there)));
                                    Map<String, Integer> tokens = told.stream()
                                            .filter(entry -> entry.project().equals(project.id()))
                                            .collect(groupingBy(
                                                    entry -> Dates.day(entry.time())
                                                            .toString(),
                                                    TreeMap::new,
                                                    summingInt(InjectionLog.Entry::tokens)));
                                    return new PageData.Shown(
                                            project.id(),
                                            project.name(),
                                            Optional.of(Velocity.of(memory.catalog(), project.id())
                                                    .listing()),
                                            health,
                                            Optional.of(tokens));
                                }))));
        return file;
    }

    /** False if this machine has nothing to open it with. */
    public boolean open(Path page) {
        return Program.run(
                        caller.environment().variables(),
                        Io.parent(page),
                        Duration.ofSeconds(5),
                        List.of("sh", "-c", OPEN, page.toString()))
                .succeeded();
    }
}
