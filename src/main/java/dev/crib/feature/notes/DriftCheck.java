package dev.crib.feature.notes;

import static dev.crib.memory.search.Filter.Mark.DETECTED;
import static dev.crib.memory.search.Filter.Mark.FOREIGN;
import static dev.crib.memory.search.Filter.Mark.NAMES_FILES;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.crib.agent.SessionId;
import dev.crib.base.git.Checkout;
import dev.crib.base.git.Commits;
import dev.crib.base.git.Git;
import dev.crib.base.git.Manifests;
import dev.crib.base.git.Removals;
import dev.crib.base.git.Repositories;
import dev.crib.base.system.Cache;
import dev.crib.base.system.Environment;
import dev.crib.feature.notes.Visits.Visit;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Drift;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Mentions;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares notes with their checkout. What it reads from git is kept until HEAD moves. It changes no note. */
public final class DriftCheck {
    private static final int NOTES_CHECKED = 200;

    private final Environment environment;
    private final Visits visits;
    private final Cache history = new Cache();

    public DriftCheck(Environment environment, Visits visits) {
        this.environment = environment;
        this.visits = visits;
    }

    /** "Since" means since the last session other than {@code session}. */
    public Drift of(Memory memory, Optional<SessionId> session) {
        Catalog catalog = memory.catalog();
        Workplace place = memory.place();
        Optional<Checkout> checkout = place.checkout();
        String head = checkout.map(Checkout::head).orElse("");
        Filter notes = memory.here(memory.project()).kinds(Kind.KEPT_CURRENT).without(FOREIGN, DETECTED);
        Map<Note, List<String>> mentions = catalog.remembered(
                List.of(DriftCheck.class, notes),
                () -> catalog.notes(notes.with(NAMES_FILES), NOTES_CHECKED).stream()
                        .collect(toMap(note -> note, Mentions::files)));
        Set<String> missing = mentions.values().stream()
                .flatMap(List::stream)
                .filter(file -> !place.root().resolve(file).toFile().exists())
                .collect(toSet());
        if (head.isEmpty()) return flag(catalog, notes, mentions, Commits.NONE, withoutGit(place, missing));
        Checkout git = checkout.orElseThrow();
        Commits since = visits.last(place, memory.branch(), session)
                .or(() -> catalog.notes(memory.project().kind(Kind.SESSION), 4).stream()
                        .filter(note -> !note.isFrom(session))
                        .findFirst()
                        .map(note -> new Visit("", "", note.updated())))
                .filter(visit -> !visit.commit().equals(head))
                .map(visit -> history.get(List.of(head, visit), () -> since(git, place, head, visit)))
                .orElse(Commits.NONE);
        List<Note> checked = catalog.notes(notes, NOTES_CHECKED);
        if (checked.isEmpty()) return new Drift(since, Map.of());
        Instant oldest = checked.getLast().updated().truncatedTo(ChronoUnit.DAYS);
        Set<String> manifests = Stream.concat(Manifests.NAMES.keySet().stream(), since.manifests().stream())
                .collect(toSet());
        Supplier<Removals> gone =
                () -> Repositories.ask(git, repo -> Removals.find(repo, git, missing, manifests, oldest))
                        .orElse(Removals.NONE);
        return flag(catalog, notes, mentions, since, history.get(List.of(git, head, missing, manifests, oldest), gone));
    }

    private Commits since(Checkout git, Workplace place, String head, Visit visit) {
        return Repositories.ask(git, repo -> Commits.since(repo, head, visit.commit(), visit.time(), email(place)))
                .orElse(Commits.NONE);
    }

    /** With no history to ask, a path counts as a file of the project if its top folder is here. */
    private static Removals withoutGit(Workplace place, Set<String> missing) {
        Map<String, String> deleted = missing.stream()
                .filter(file ->
                        file.contains("/") && Files.isDirectory(place.root().resolve(file.split("/", 2)[0])))
                .collect(toMap(file -> file, _ -> ""));
        return new Removals(deleted, Map.of());
    }

    private static Drift flag(
            Catalog catalog, Filter notes, Map<Note, List<String>> mentions, Commits since, Removals gone) {
        return new Drift(since, catalog.remembered(List.of(notes, since.removed(), gone), () -> {
            var flags = new TreeMap<NoteId, List<String>>();
            BiConsumer<Note, String> flag = (note, remark) ->
                    flags.computeIfAbsent(note.id(), _ -> new ArrayList<>()).add(remark);
            mentions.forEach((note, files) -> files.forEach(file -> {
                String now = gone.files().get(file);
                // A note that names both paths is about the rename.
                if (now != null && !files.contains(now))
                    flag.accept(note, file + (now.isEmpty() ? " is deleted" : " is now " + now));
            }));
            gone.dependencies().forEach((name, time) -> {
                String word = name.replaceFirst("/v\\d+$", "").replaceFirst("^[^@].*/", "");
                Pattern named = Pattern.compile("(?i)(?<![\\w-])" + Pattern.quote(word) + "(?![\\w-])");
                catalog.holding(notes, word).stream()
                        .filter(note -> named.matcher(note.gist()).find()
                                && (since.removed().contains(name)
                                        || note.updated().isBefore(time.plusSeconds(1))))
                        .forEach(note -> flag.accept(note, name + " is no longer a dependency"));
            });
            return flags;
        }));
    }

    /** Asked of git, which follows includes and conditions. */
    private String email(Workplace place) {
        return new Git(environment, place.root(), Duration.ofSeconds(1)).value("config", "user.email");
    }
}
