package dev.crib.feature.capture;

import static java.util.Comparator.comparing;
import static java.util.stream.Gatherers.mapConcurrent;

import dev.crib.agent.Agents;
import dev.crib.agent.Transcripts;
import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Progress;
import dev.crib.feature.capture.Capture.Reading;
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
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Takes in every transcript on this machine. Running it again reads only what is new. */
public record Backfill(Agents agents, ProjectLocator locator, LiveSessions live, SessionFiles files, Capture capture) {
    private static final int AT_ONCE = 12;

    private record Appended(Reading reading, Conversation conversation) {}

    /** {@code failures} has a line for each transcript that could not be taken in. */
    public record Report(int transcripts, long updated, List<String> failures) {}

    /** Collects what goes wrong, so that one transcript does not stop the others. */
    private record Failures(Queue<String> lines) {
        <T> Stream<T> attempt(Path transcript, Supplier<Optional<T>> work) {
            try {
                return work.get().stream();
            } catch (RuntimeException e) {
                lines.add(transcript + ": " + CribException.describe(e));
                return Stream.empty();
            }
        }
    }

    public Report run(Progress progress) {
        List<Transcripts.File> transcripts = agents.transcripts();
        Learner learner = capture.learners().get();
        var failures = new Failures(new ConcurrentLinkedQueue<>());
        List<LiveSession> sessions = sessions(transcripts, failures);
        var reached = new AtomicLong();
        long updated = sessions.stream()
                .gather(mapConcurrent(AT_ONCE, each -> failures.attempt(each.transcript(), () -> capture.read(each))))
                .flatMap(readings -> {
                    progress.reached(reached.incrementAndGet(), sessions.size());
                    return readings;
                })
                .flatMap(reading -> failures.attempt(reading.session().transcript(), () -> append(reading, learner)))
                .gather(mapConcurrent(AT_ONCE, appended -> writeRecord(appended, failures)))
                .filter(changed -> changed)
                .count();
        files.dropCache();
        return new Report(transcripts.size(), updated, List.copyOf(failures.lines()));
    }

    /** The one step that goes in order: a parent comes before its forks, and a lesson before its repeats. */
    private Optional<Appended> append(Reading reading, Learner learner) {
        return capture.append(reading).map(conversation -> {
            learner.learn(reading, conversation);
            return new Appended(reading, conversation);
        });
    }

    /** Oldest first. Folders that exist are located first, so that a deleted worktree finds its repository. */
    private List<LiveSession> sessions(List<Transcripts.File> transcripts, Failures failures) {
        var launchedIn = new HashMap<Transcripts.File, Path>();
        for (Transcripts.File file : transcripts) {
            if (files.isPurged(file.session())) continue;
            Path path = file.path();
            failures.attempt(
                            path, () -> agents.named(file.agent()).transcripts().launchFolder(path))
                    .forEach(folder -> launchedIn.put(file, folder));
        }
        var places = new HashMap<Path, Workplace>();
        return launchedIn.entrySet().stream()
                .sorted(comparing(launch -> !Files.exists(launch.getValue())))
                .flatMap(launch -> session(launch.getKey(), launch.getValue(), places, failures))
                .sorted(comparing(LiveSession::started)
                        .thenComparing(session -> session.id().value()))
                .toList();
    }

    private Stream<LiveSession> session(
            Transcripts.File file, Path folder, Map<Path, Workplace> places, Failures failures) {
        return failures.attempt(
                file.path(), () -> live.get(file.session()).or(() -> Optional.of(ended(file, folder, places))));
    }

    private LiveSession ended(Transcripts.File file, Path folder, Map<Path, Workplace> places) {
        Workplace place = places.computeIfAbsent(folder, _ -> locator.register(folder, ""));
        if (!Files.exists(folder)) place = new Workplace(place.project(), folder);
        var attributes = Io.get(() -> Files.readAttributes(file.path(), BasicFileAttributes.class));
        Instant born = attributes.creationTime().toInstant();
        return new LiveSession(file.session(), file.agent(), place, file.path(), 0, true, born, true, 0);
    }

    private boolean writeRecord(Appended appended, Failures failures) {
        Reading reading = appended.reading();
        Supplier<Optional<Boolean>> write =
                () -> Optional.of(capture.writeRecord(reading, appended.conversation(), false));
        return failures.attempt(reading.session().transcript(), write).anyMatch(changed -> changed);
    }
}
