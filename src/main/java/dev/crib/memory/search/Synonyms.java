package dev.crib.memory.search;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Everyday words that programmers use for one another. They count for less than the word itself. */
final class Synonyms {
    private static final String GROUPS = """
            remove delete drop rid erase strip discard
            cleanup clean prune purge tidy
            create generate make
            show display print output render
            hide suppress silence mute quiet
            fetch download pull retrieve
            upload push send publish
            save store persist write record
            load read parse
            folder directory dir
            config configuration settings preferences
            option flag switch setting toggle
            parameter argument param arg
            function method func helper
            field property attribute
            error failure exception fail
            crash panic die abort
            bug defect broken
            warning warn alert notice nag
            slow performance latency speed faster
            hang freeze stuck block timeout
            docs documentation readme doc
            check validate verify validation
            find search lookup locate detect discover
            start begin launch startup
            stop end finish exit quit terminate
            enable activate
            disable deactivate off
            rename naming
            move relocate extract
            refactor restructure reorganize simplify
            duplicate duplication repeated redundant dedupe twice
            merge combine consolidate unify squash
            split chunk divide separate
            truncate shorten trim cut
            limit cap maximum max
            large big huge oversized
            old legacy stale outdated obsolete deprecated
            empty blank missing absent
            undo revert rollback restore
            retry reattempt
            concurrent parallel simultaneous race
            id identifier
            repo repository
            auth authentication login signin
            secret credential password
            database db
            dependency library package module
            upgrade update bump
            install setup
            ask prompt confirm question
            choose select pick
            sort order
            filter exclude skip ignore
            count number total
            date time timestamp
            log logging trace
            telemetry analytics metrics tracking
            conversation chat transcript
            summary summarize recap overview
            temporary temp scratch
            background async detached
            test spec
            lint linter
            pr review feedback
            path location
            env environment
            ui interface screen
            image picture photo
            user person people customer
            automatic auto automatically
            wrong incorrect invalid bad
            keep preserve retain
            """;
    private static final Map<String, Set<String>> BY_TERM = byTerm();

    private Synonyms() {}

    static Set<String> of(String term) {
        return BY_TERM.getOrDefault(term, Set.of());
    }

    private static Map<String, Set<String>> byTerm() {
        var others = new HashMap<String, Set<String>>();
        GROUPS.lines()
                .map(Word::terms)
                .forEach(group -> group.forEach(term ->
                        others.computeIfAbsent(term, _ -> new TreeSet<>()).addAll(group)));
        others.forEach((term, group) -> group.remove(term));
        return others;
    }
}
