package dev.crib.feature.notes;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.crib.base.git.Checkout;
import dev.crib.base.git.Commits;
import dev.crib.base.git.Git;
import dev.crib.base.git.Manifests;
import dev.crib.base.git.Removals;
import dev.crib.base.git.Repositories;
import dev.crib.base.system.Cache;
import dev.crib.base.system.Environment;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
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
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;

/** Surveys checkouts. What it reads from git is kept until HEAD moves, so that a session's start checks only that. */
public final class DriftCheck {
    private static final int NOTES_CHECKED = 200;
    

    private record Mentions(String project, String branch) {}

    private final Environment environment;
    private final Visits visits;
    private final Cache history = new Cache();

    public DriftCheck(Environment environment) {
        this.environment = environment;
        this.visits = new Visits(environment.layout());
    }

    /** "Since" means since the last session other than {@code session}. */
    public Drift survey(Catalog catalog, Workplace site, String session) {
        
        Optional<Checkout> checkout = site.checkout();
        String head = checkout.map(Checkout::head).orElse("");
        String branch = checkout.map(Checkout::branch).orElse("");
        Filter own = Filter.LIVE.scope(site.project());
        Filter notes = own.kinds(Todos.KINDS).overlay(branch).marked(Filter.Mark.CURATED);
        Map<Note, List<String>> mentions = catalog.remembered(
                new Mentions(site.project(), branch),
                () -> catalog.notes(notes.marked(Filter.Mark.NAMES_FILES), NOTES_CHECKED).stream()
                        .collect(toMap(note -> note, Note::files)));
        Set<String> missing = mentions.values().stream()
                .flatMap(List::stream)
                .filter(file -> !site.root().resolve(file).toFile().exists())
                .collect(toSet());
        if (!ObjectId.isId(head)) return flag(catalog, notes, mentions, Commits.NONE, withoutGit(site, missing));
        Commits since = visits.last(site, session)
                .or(() -> catalog.notes(own.kind(Kind.SESSION), 4).stream()
                        .filter(note -> !note.session().equals(session))
                        .findFirst()
                        .map(note -> new Visits.Visit("", "", note.updated())))
                .filter(visit -> !visit.commit().equals(head))
                .map(visit -> history.get(List.of(head, visit), () -> Repositories.ask(
                                        checkout.get(),
                                        repository -> Commits.since(repository, head, visit, email(site)))
                                .orElse(Commits.NONE)))
                .orElse(Commits.NONE);
        List<Note> checked = catalog.notes(notes, NOTES_CHECKED);
        if (checked.isEmpty()) return new Drift(since, Map.of(), Map.of());
        Instant oldest = checked.getLast().updated().truncatedTo(ChronoUnit.DAYS);
        Set<String> manifests = Stream.concat(Manifests.NAMES.keySet().stream(), since.manifests().stream())
                .collect(toSet());
        return flag(
                catalog,
                notes,
                mentions,
                since,
                history.get(
                        List.of(
                                site.root(),
                                head,
                                missing,
                                manifests,
                                oldest,
                                missing.isEmpty() ? "" : checkout.get().defaultTips()), () -> Repositories.ask(
                                        checkout.get(),
                                        repository ->
                                                Removals.find(repository, checkout.get(), missing, manifests, oldest))
                                .orElse(Removals.NONE)));
    }

    /** Writes the renames that have reached the default branch into the notes. The earlier text is archived. */
    public static void correct(NoteStore store, Catalog catalog, Drift survey) {
        if (survey.corrections().isEmpty()) return;
        catalog.notes(Filter.LIVE.ids(survey.flags().keySet())).stream()
                .filter(note -> note.files().stream().anyMatch(survey.corrections()::containsKey))
                .forEach(note -> store.replace(note, content -> {
                    UnaryOperator<String> renamed = text -> Note.FILE
                            .matcher(text)
                            .replaceAll(file -> Matcher.quoteReplacement(
                                    survey.corrections().getOrDefault(file.group(), file.group())));
                    return content.with("title", renamed.apply(content.text("title")))
                            .withBody(renamed.apply(content.body()));
                }));
    }

    /** With no history to ask, a path counts as a file of the project if its top folder is here. */
    private static Removals withoutGit(Workplace site, Set<String> missing) {
        return new Removals(
                missing.stream()
                        .filter(file -> file.contains("/")
                                && Files.isDirectory(site.root().resolve(file.substring(0, file.indexOf('/')))))
                        .collect(toMap(file -> file, _ -> "")),
                Set.of(),
                Map.of());
    }

    private static Drift flag(
            Catalog catalog, Filter notes, Map<Note, List<String>> mentions, Commits since, Removals gone) {
        return catalog.remembered(
                List.of(
                        notes,
                        since.commits().size(),
                        since.removed(),
                        gone,
                        since.commits().stream().limit(1).toList()),
                () -> {
                    var flags = new TreeMap<String, List<String>>();
                    mentions.forEach((note, files) -> files.stream()
                            .filter(gone.files()::containsKey)
                            .forEach(file -> flags.computeIfAbsent(note.id(), _ -> new ArrayList<>())
                                    .add(file
                                            + (gone.files()
                                                            .getOrDefault(file, "")
                                                            .isEmpty()
                                                    ? " is deleted"
                                                    : " is now " + gone.files().get(file)))));
                    gone.dependencies().forEach((name, time) -> {
                        String word = name.replaceFirst("/v\\d+$", "").replaceFirst("^[^@].*/", "");
                        Pattern named = Pattern.compile("(?i)(?<![\\w-])" + Pattern.quote(word) + "(?![\\w-])");
                        catalog.holding(notes, word).stream()
                                .filter(note -> named.matcher(note.gist()).find()
                                        && (since.removed().contains(name)
                                                || note.updated().isBefore(time.plusSeconds(1))))
                                .forEach(note -> flags.computeIfAbsent(note.id(), _ -> new ArrayList<>())
                                        .add(name + " is no longer a dependency"));
                    });
                    return new Drift(
                            since,
                            flags,
                            gone.landed().stream()
                                    .collect(toMap(
                                            file -> file, file -> gone.files().getOrDefault(file, file))));
                });
    }

    /** Asked of git, which follows includes and conditions. */
    private String email(Workplace site) {
        return new Git(environment, site.root(), Duration.ofSeconds(1)).value("config", "user.email");
    }
}
