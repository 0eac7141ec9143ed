package dev.crib.feature.capture;

import static java.util.Comparator.comparing;

import dev.crib.agent.Agents;
import dev.crib.agent.Transcripts;
import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Progress;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.LiveSessions;
import dev.crib.memory.store.ProjectLocator;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Takes in every transcript on this machine. Running it again reads only what is new. */
public final class Backfill {
    private static final int AT_ONCE = 12;

    private record Appended(Capture.Reading reading, Conversation conversation) {}

    /** {@code failures} has a line for each transcript that could not be taken in. */
    public record Report(int transcripts, long updated, List<String> failures) {}

    private final Agents agents;
    private final ProjectLocator locator;
    private final LiveSessions live;
    private final SessionFiles files;
    private final Capture capture;

    public Backfill(Agents agents, ProjectLocator locator, LiveSessions live, SessionFiles files, Capture capture) {
        this.agents = agents;
        this.locator = locator;
        this.live = live;
        this.files = files;
        this.capture = capture;
    }

    public Report run(Progress progress) {
        List<Transcripts.File> transcripts = agents.transcripts();
        Learner learner = capture.learner();
        var failures = new ConcurrentLinkedQueue<String>();
        List<LiveSession> sessions = sessions(transcripts, failures);
        var reached = new AtomicLong();
        long updated = sessions.stream()
                .gather(Gatherers.mapConcurrent(
                        AT_ONCE,
                        session -> attempt(session.transcript(), failures, () -> capture.read(session, learner))))
                .flatMap(readings -> {
                    progress.reached(reached.incrementAndGet(), sessions.size());
                    return readings.flatMap(reading ->
                            attempt(reading.session().transcript(), failures, () -> append(reading, learner)));
                })
                .gather(Gatherers.mapConcurrent(
                        AT_ONCE,
                        appended -> attempt(
                                appended.reading().session().transcript(),
                                failures,
                                () -> Optional.of(
                                        capture.writeRecord(appended.reading(), appended.conversation(), false)))))
                .flatMap(Function.identity())
                .filter(changed -> changed)
                .count();
        files.dropCache();
        return new Report(transcripts.size(), updated, List.copyOf(failures));
    }

    /** The one step that goes in order: a parent comes before its forks, and a correction before its repeats. */
    private Optional<Appended> append(Capture.Reading reading, Learner learner) {
        return capture.append(reading).map(conversation -> {
            learner.learn(reading, conversation);
            return new Appended(reading, conversation);
        });
    }

    /** Oldest first. Folders that exist are located first, so that a deleted worktree finds its repository. */
    private List<LiveSession> sessions(List<Transcripts.File> transcripts, Queue<String> failures) {
        var launchedIn = new HashMap<Transcripts.File, Path>();
        for (Transcripts.File file : transcripts) {
            if (!files.isPurged(file.session()))
                attempt(
                                file.path(),
                                failures,
                                () -> agents.named(file.agent()).transcripts().launchFolder(file.path()))
                        .forEach(folder -> launchedIn.put(file, folder));
        }
        var places = new HashMap<Path, Workplace>();
        return launchedIn.entrySet().stream()
                .sorted(comparing(launch -> !Files.exists(launch.getValue())))
                .flatMap(launch -> attempt(
                        launch.getKey().path(),
                        failures,
                        () -> live.get(launch.getKey().session())
                                .or(() -> Optional.of(ended(launch.getKey(), launch.getValue(), places)))))
                .sorted(comparing(LiveSession::started)
                        .thenComparing(session -> session.id().value()))
                .toList();
    }

    private LiveSession ended(Transcripts.File file, Path folder, Map<Path, Workplace> places) {
        Workplace place = places.computeIfAbsent(folder, _ -> locator.register(folder, ""));
        Instant born = Io.get(() -> Files.readAttributes(file.path(), BasicFileAttributes.class))
                .creationTime()
                .toInstant();
        return new LiveSession(
                file.session(),
                file.agent(),
                Files.exists(folder) ? place : new Workplace(place.project(), folder),
                file.path(),
                0,
                true,
                born,
                true,
                0);
    }

    private static <T> Stream<T> attempt(Path transcript, Queue<String> failures, Supplier<Optional<T>> work) {
        try {
            return work.get().stream();
        } catch (RuntimeException e) {
            failures.add(transcript + ": " + CribException.describe(e));
            return Stream.empty();
        }
    }
}
