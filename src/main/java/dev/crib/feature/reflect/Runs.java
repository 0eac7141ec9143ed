package dev.crib.feature.reflect;

import dev.crib.base.system.Io;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Purged;
import dev.crib.memory.store.Scope;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** This machine's runs of reflection, with what each has cost. A run lasts until a project's history is all read. */
public record Runs(NoteStore store) {
    private static final int KEPT = 1000;
    private static final Duration ABANDONED = Duration.ofHours(1);

    /**
     * One run, as of its latest call.
     *
     * @param tokens as the client reports them, or else estimated
     * @param failure why its last call failed, or ""
     */
    public record Run(
            Scope project,
            boolean automatic,
            Instant started,
            Instant time,
            boolean finished,
            int sessions,
            int notes,
            long tokens,
            double dollars,
            String failure) {
        public String totals() {
            return Text.join(
                    ", ",
                    Text.count(notes, "note") + " from " + Text.count(sessions, "session"),
                    tokens == 0 ? "" : tokens + " tokens",
                    dollars == 0 ? "" : String.format(Locale.ROOT, "$%.2f", dollars));
        }

        Run costing(long moreTokens, double moreDollars, String outcome) {
            return new Run(
                    project,
                    automatic,
                    started,
                    time,
                    false,
                    sessions,
                    notes,
                    tokens + moreTokens,
                    dollars + moreDollars,
                    outcome);
        }

        Run having(Learned learned, boolean allRead) {
            return new Run(
                    project,
                    automatic,
                    started,
                    time,
                    allRead,
                    sessions + learned.sessions(),
                    notes + learned.added().size(),
                    tokens,
                    dollars,
                    "");
        }

        Run at(Instant now) {
            return new Run(project, automatic, started, now, finished, sessions, notes, tokens, dollars, failure);
        }
    }

    private record Stored(List<Run> runs) {}

    public Optional<Run> last() {
        return all().reversed().stream().findFirst();
    }

    public Optional<Run> last(Scope project) {
        return all().reversed().stream()
                .filter(run -> run.project().equals(project))
                .findFirst();
    }

    /** By the service. */
    public long spentToday() {
        return all().stream()
                .filter(run -> run.automatic() && Dates.day(run.time()).equals(Dates.day(store.now())))
                .mapToLong(Run::tokens)
                .sum();
    }

    /** The one that is under way, or else a new one. */
    Run current(Scope project, boolean automatic) {
        Instant now = store.now();
        return last(project)
                .filter(run -> !run.finished()
                        && run.automatic() == automatic
                        && run.time().plus(ABANDONED).isAfter(now)
                        && Dates.day(run.time()).equals(Dates.day(now)))
                .orElseGet(() ->
                        new Run(project, automatic, now.truncatedTo(ChronoUnit.MILLIS), now, false, 0, 0, 0, 0, ""));
    }

    Run save(Run run) {
        Run saved = run.at(store.now());
        rewrite(runs -> Stream.concat(
                runs.filter(other -> !other.started().equals(run.started())
                        || !other.project().equals(run.project())),
                Stream.of(saved)));
        return saved;
    }

    public void forget(Purged purged) {
        if (Files.exists(file())) rewrite(runs -> runs.filter(run -> !purged.includes(run.project())));
    }

    private void rewrite(UnaryOperator<Stream<Run>> edit) {
        store.change(_ -> {
            List<Run> runs = edit.apply(all().stream()).toList();
            store.disk()
                    .scratch()
                    .write(file(), Json.write(new Stored(runs.subList(Math.max(0, runs.size() - KEPT), runs.size()))));
        });
    }

    private List<Run> all() {
        return Io.json(file(), Stored.class).map(Stored::runs).orElse(List.of());
    }

    private Path file() {
        return store.layout().local("reflect/runs.json");
    }
}
