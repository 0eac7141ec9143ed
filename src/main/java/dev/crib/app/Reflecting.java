package dev.crib.app;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;

import dev.crib.agent.Agent;
import dev.crib.agent.AgentFiles;
import dev.crib.base.system.Config;
import dev.crib.base.system.ConfigFile;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.base.system.Locks;
import dev.crib.base.system.Setting;
import dev.crib.base.text.CribException;
import dev.crib.feature.context.News;
import dev.crib.feature.importer.Instructions;
import dev.crib.feature.notes.Topics;
import dev.crib.feature.reflect.Journal;
import dev.crib.feature.reflect.Known;
import dev.crib.feature.reflect.Learned;
import dev.crib.feature.reflect.ModelCommand;
import dev.crib.feature.reflect.Reflection;
import dev.crib.feature.reflect.Runs;
import dev.crib.feature.reflect.Unread;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.LiveSessions;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Transaction;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Learning from the history through a model: for whoever asks, and for the service once the person has agreed. */
public record Reflecting(Caller caller, ConfigFile settings, Agent agent) {
    private static final Duration IDLE = Duration.ofMinutes(30);

    /** {@code spentToday} is by the service, in tokens. {@code unread} counts this project's sessions. */
    public record Status(boolean automatic, long spentToday, long dailyTokens, int unread, Optional<Runs.Run> last) {}

    public Optional<String> evidence() {
        return reflection(recorded(caller.place()), _ -> true).evidence();
    }

    public Reflection.Step apply(String answer) {
        return reflection(recorded(caller.place()), _ -> true).apply(answer);
    }

    /** What a run would read, and cost. */
    public Unread.Size size(boolean allProjects) {
        return places(allProjects).stream()
                .map(place -> reflection(place, _ -> true).unread().size())
                .reduce(Unread.Size.NONE, Unread.Size::plus);
    }

    /** Reads all that is unread. Each step is kept, and passed on, as it is done. */
    public void run(boolean allProjects, Consumer<Reflection.Step> done) {
        if (!caller.environment().get(Environment.REFLECTING).isEmpty())
            throw new CribException("reflect.command must not start a reflection itself. Check that setting.");
        // A variable that an agent has set must not choose the command.
        ModelCommand model = model(
                caller.sessions().agents().calling().isPresent() ? stored() : settings.under(caller.environment()));
        boolean ran = alone(() -> {
            for (Workplace place : places(allProjects)) {
                Stream.generate(() -> reflection(place, _ -> true).ask(model, false, Long.MAX_VALUE))
                        .takeWhile(Optional::isPresent)
                        .map(Optional::orElseThrow)
                        .forEach(done);
            }
        });
        if (!ran) throw new CribException("Crib is reflecting already. `crib status` shows how far it has come.");
    }

    public Journal.Undone undo() {
        return new Journal(caller.store(), caller.feedback())
                .undo(caller.place().project());
    }

    public void reread() {
        reflection(recorded(caller.place()), _ -> true).unread().rewind();
    }

    public Status status(Scope project) {
        return new Status(
                stored().isOn(Setting.REFLECT_AUTO),
                runs().spentToday(),
                dailyTokens(),
                unread(project),
                runs().last());
    }

    public int dailyTokens() {
        return stored().number(Setting.REFLECT_DAILY_TOKENS);
    }

    /** Where the service may reflect now. A project that failed comes last, so that it holds up no other. */
    public List<Workplace> due() {
        if (!isAgreed()) return List.of();
        return places(true).stream()
                .filter(place -> unread(place.project()) > 0)
                .sorted(comparing(place -> hasFailed(place.project())))
                .toList();
    }

    /** One call for the service, on this machine's idle sessions. Empty if there is none to make now. */
    public Optional<Learned> callUnasked(Workplace place) {
        if (!isAgreed() || caller.sessions().pauses().isExcluded(place.project())) return Optional.empty();

        boolean failing = hasFailed(place.project());
        String machine = caller.transact(Transaction::machine);
        Reflection reflection =
                reflection(place, session -> session.get(Keys.MACHINE).equals(machine) && isIdle(session));
        var steps = new ArrayList<Reflection.Step>();
        try {
            alone(() -> reflection
                    .ask(model(stored()), true, dailyTokens() - runs().spentToday())
                    .ifPresent(steps::add));
        } catch (CribException e) {
            if (!failing) news().add(e.getMessage() + " Reflection will try again later.");
            throw e;
        }
        return steps.stream().findFirst().map(Reflection.Step::learned);
    }

    /** Since the last failure, a call has worked or the settings have changed. */
    public boolean mayWorkAgain() {
        Instant changed = Io.modified(caller.store().layout().config());
        return runs().last()
                .filter(run -> !run.failure().isEmpty() && run.time().isAfter(changed))
                .isEmpty();
    }

    /** Leaves the person a line on what the service has learned. */
    public void tell(Workplace place, Learned learned) {
        learned.news(place.project()).ifPresent(news()::add);
    }

    /** Only the file counts, since whatever starts the service could set a variable. */
    private Config stored() {
        return settings.under(new Environment(
                Map.of(),
                caller.environment().workingDirectory(),
                caller.environment().clock()));
    }

    private int unread(Scope project) {
        return caller.catalog().count(Filter.LIVE.scope(project).with(Filter.Mark.UNREAD));
    }

    private boolean isAgreed() {
        return stored().isOn(Setting.REFLECT_AUTO)
                && !caller.sessions().pauses().isPaused();
    }

    private boolean hasFailed(Scope project) {
        return runs().last(project).filter(run -> !run.failure().isEmpty()).isPresent();
    }

    private boolean isIdle(Note session) {
        LiveSessions live = caller.sessions().live();
        return session.provenance()
                .session()
                .flatMap(live::get)
                .filter(open -> !live.isOver(open)
                        && Io.modified(open.transcript())
                                .plus(IDLE)
                                .isAfter(caller.store().now()))
                .isEmpty();
    }

    private boolean alone(Runnable work) {
        return Locks.runIfFree(caller.store().layout().local("reflect.lock"), work);
    }

    /** One for each project that is recorded: a checkout that is still there, if it has one. */
    private List<Workplace> places(boolean allProjects) {
        if (!allProjects) return List.of(recorded(caller.place()));
        List<Workplace> known = caller.sessions().locator().known();
        return caller.projects().ids().stream()
                .filter(not(caller.sessions().pauses()::isExcluded))
                .map(project -> known.stream()
                        .filter(place -> place.project().equals(project) && Files.isDirectory(place.root()))
                        .findFirst()
                        .orElseGet(() -> new Workplace(project, caller.store().folder(project))))
                .toList();
    }

    private Workplace recorded(Workplace place) {
        if (!caller.sessions().pauses().isExcluded(place.project())) return place;
        throw new CribException(place.project().name()
                + " is excluded, so no model is shown its history. `crib project include` ends that.");
    }

    private Reflection reflection(Workplace place, Predicate<Note> ready) {
        Set<String> topics =
                caller.catalog().topics(Filter.LIVE.scope(place.project())).keySet();
        Memory memory = caller.memories().at(place);
        AgentFiles files = agent.files();
        List<String> instructions = Stream.concat(
                        files.instructions(place.root()).stream(), Stream.of(files.instructions()))
                .flatMap(Instructions::items)
                .toList();
        return new Reflection(
                caller.store(),
                caller.feedback(),
                new Unread(caller.store(), memory, ready),
                new Known(
                        memory, instructions, caller.projects().ids(), text -> Topics.infer(text, topics, List.of())));
    }

    private ModelCommand model(Config config) {
        return new ModelCommand(
                agent.model(),
                config.text(Setting.REFLECT_COMMAND),
                caller.environment(),
                caller.store().layout());
    }

    private Runs runs() {
        return new Runs(caller.store());
    }

    private News news() {
        return new News(caller.store().layout());
    }
}
