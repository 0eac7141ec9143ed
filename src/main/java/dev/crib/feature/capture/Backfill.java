package dev.crib.feature.capture;

import static java.util.Comparator.comparing;

import dev.crib.agent.claude.ClaudeFiles;
import dev.crib.agent.claude.Transcript;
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

    private final ClaudeFiles claude;
    private final ProjectLocator locator;
    private final LiveSessions windows;
    private final SessionFiles files;
    private final Capture capture;

    public Backfill(
            ClaudeFiles claude, ProjectLocator locator, LiveSessions windows, SessionFiles files, Capture capture) {
        this.claude = claude;
        this.locator = locator;
        this.windows = windows;
        this.files = files;
        this.capture = capture;
    }

    public Report run(Progress progress) {
        List<Path> transcripts = claude.transcripts();
        var failures = new ConcurrentLinkedQueue<String>();
        List<LiveSession> sessions = sessions(transcripts, failures);
        var reached = new AtomicLong();
        long updated = sessions.stream()
                .gather(Gatherers.mapConcurrent(
                        AT_ONCE, window -> attempt(window.transcript(), failures, () -> capture.read(window))))
                .flatMap(readings -> {
                    progress.reached(reached.incrementAndGet(), sessions.size());
                    return readings.flatMap(
                            reading -> attempt(reading.window().transcript(), failures, () -> append(reading)));
                })
                .gather(Gatherers.mapConcurrent(
                        AT_ONCE,
                        appended -> attempt(
                                appended.reading().window().transcript(),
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
    private Optional<Appended> append(Capture.Reading reading) {
        return capture.append(reading).map(conversation -> {
            capture.learn(reading, conversation);
            return new Appended(reading, conversation);
        });
    }

    /** Oldest first. Folders that exist are located first, so that a deleted worktree finds its repository. */
    private List<LiveSession> sessions(List<Path> transcripts, Queue<String> failures) {
        var launchedIn = new HashMap<Path, Path>();
        for (Path transcript : transcripts) {
            if (!files.isPurged(Io.stem(transcript)))
                attempt(transcript, failures, () -> Transcript.launchFolder(transcript))
                        .forEach(folder -> launchedIn.put(transcript, folder));
        }
        var sites = new HashMap<Path, Workplace>();
        return launchedIn.keySet().stream()
                .sorted(comparing(transcript -> !Files.exists(launchedIn.getOrDefault(transcript, transcript))))
                .flatMap(transcript -> attempt(
                        transcript,
                        failures,
                        () -> windows.get(Io.stem(transcript)).or(() -> {
                            Path folder = launchedIn.getOrDefault(transcript, transcript);
                            Workplace site = sites.computeIfAbsent(folder, _ -> locator.register(folder, ""));
                            Instant born = Io.get(() -> Files.readAttributes(transcript, BasicFileAttributes.class))
                                    .creationTime()
                                    .toInstant();
                            return Optional.of(new LiveSession(
                                    Io.stem(transcript),
                                    Files.exists(folder) ? site : new Workplace(site.project(), folder),
                                    transcript,
                                    0,
                                    true,
                                    born,
                                    true,
                                    0));
                        })))
                .sorted(comparing(LiveSession::started).thenComparing(LiveSession::session))
                .toList();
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
