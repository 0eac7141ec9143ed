package dev.crib.feature.report;

import static dev.crib.memory.search.Filter.Mark.UNATTENDED;

import dev.crib.base.text.Body;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Similarity;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Tasks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The pace of a project's last 20 attended sessions. A task is one that Claude's task list shows as completed, a todo
 * that was finished or, for a session with neither, a commit.
 *
 * @param tasks for each session, oldest first
 * @param opened how many todos were added over the same time
 */
public record Velocity(List<Integer> tasks, int opened, int finished, int open, List<String> blockers) {
    public static final int FEWEST_SESSIONS = 5;
    private static final int RECURRING = 3;

    public static Velocity of(Catalog catalog, Scope project) {
        Filter own = Filter.SEARCHABLE.scope(project);
        List<Note> sessions =
                catalog.notes(own.kind(Kind.SESSION).without(UNATTENDED), 20).reversed();
        Instant start =
                sessions.stream().map(Note::created).min(Instant::compareTo).orElse(Instant.MAX);
        List<Note> todos = catalog.notes(own.kind(Kind.TODO));
        List<Note> done = todos.stream()
                .filter(todo -> todo.isDone() && todo.updated().isAfter(start))
                .toList();
        var tasks = new ArrayList<Integer>();
        for (int i = 0; i < sessions.size(); i++) {
            Note session = sessions.get(i);
            Instant from = session.created();
            Instant until = i + 1 < sessions.size() ? sessions.get(i + 1).created() : Instant.MAX;
            long finished = done.stream()
                    .map(Note::updated)
                    .filter(time -> !time.isBefore(from) && time.isBefore(until))
                    .count();
            int listed = Tasks.everCompleted(Conversation.of(session).entries()) + (int) finished;
            tasks.add(listed > 0 ? listed : session.body().items(Body.COMMITS).size());
        }
        long opened = todos.stream().map(Note::created).filter(start::isBefore).count();
        long open = todos.stream()
                .filter(todo -> todo.isLive() && !todo.openTodos().isEmpty())
                .count();
        return new Velocity(tasks, (int) opened, done.size(), (int) open, blockers(sessions));
    }

    private static List<String> blockers(List<Note> sessions) {
        List<String> obstacles = sessions.stream()
                .map(Note::body)
                .flatMap(body -> Stream.concat(body.items(Body.BLOCKERS).stream(), body.items(Body.PITFALLS).stream()))
                .toList();
        var blockers = new LinkedHashSet<String>();
        List<Similarity> words = obstacles.stream().map(Similarity::of).toList();
        for (Similarity one : words) {
            List<String> alike = IntStream.range(0, words.size())
                    .filter(at -> one.reaches(Similarity.ALIKE, words.get(at)))
                    .mapToObj(obstacles::get)
                    .toList();
            if (alike.size() >= RECURRING) blockers.add(alike.getFirst() + " (" + alike.size() + " times)");
        }
        return List.copyOf(blockers);
    }

    public boolean isEnough() {
        return tasks.size() >= FEWEST_SESSIONS;
    }

    public double perSession() {
        return mean(tasks);
    }

    /** The later half of the sessions against the earlier half. */
    public String trend() {
        double earlier = mean(tasks.subList(0, tasks.size() / 2));
        double later = mean(tasks.subList(tasks.size() / 2, tasks.size()));
        return later > earlier * 1.2 ? "rising" : later < earlier * 0.8 ? "falling" : "steady";
    }

    public List<String> lines() {
        if (!isEnough())
            return List.of("There is too little data: " + Text.count(tasks.size(), "session") + ", and "
                    + FEWEST_SESSIONS + " are needed.");
        return List.of(
                "Tasks per session: " + Math.round(perSession() * 10) / 10.0 + " over " + tasks.size() + " sessions, "
                        + trend(),
                "Recurring blockers: " + (blockers.isEmpty() ? "none" : String.join("; ", blockers)),
                "Scope: " + Text.count(opened, "todo") + " added and " + finished + " finished"
                        + (opened > finished ? ", so it is growing" : ""),
                "Sessions left: " + sessionsLeft());
    }

    private String sessionsLeft() {
        if (open == 0) return "no todo is open";
        if (finished == 0) return "unknown, because no todo has been finished yet";
        return "about " + Math.ceilDiv(open * tasks.size(), finished) + ", for " + Text.count(open, "open todo");
    }

    /** For scripts. {@code text} is the lines together. */
    public record Listing(
            boolean enough,
            double perSession,
            String trend,
            int opened,
            int finished,
            int open,
            List<Integer> tasks,
            List<String> blockers,
            List<String> lines,
            String text) {}

    public Listing listing() {
        List<String> lines = lines();
        String text = String.join("\n", lines);
        return new Listing(isEnough(), perSession(), trend(), opened, finished, open, tasks, blockers, lines, text);
    }

    private static double mean(List<Integer> counts) {
        return counts.stream().mapToInt(Integer::intValue).average().orElse(0);
    }
}
