package dev.crib.feature.capture;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.crib.base.system.Io;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.SensitiveFiles;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Purged;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Files as the agent last left them, kept for a week, so that the person's later edits can be shown. */
public record AgentEdits(NoteStore store) {
    private static final int LARGEST = 256 << 10;
    private static final int KEPT_DAYS = 7;
    private static final int MOST_LINES = 150;

    private record Copy(Path file, String text) {}

    /** Files that hold secrets, and those outside the project, are never copied. */
    public void keep(Workplace place, Path file) {
        if (Io.size(file) > LARGEST || !file.startsWith(place.root()) || SensitiveFiles.includes(file.toString()))
            return;
        Path copy = folder(place.project()).resolve(Ids.hash(file.toString()));
        store.disk().scratch().writeJson(copy, new Copy(file, Redactor.redact(Io.text(file))));
    }

    /** A unified diff for each file that has changed since, newest first. */
    public List<String> changes(Scope project) {
        return Io.list(folder(project)).stream()
                .sorted(comparing(Io::modified).reversed())
                .flatMap(file -> Io.json(file, Copy.class).stream())
                .map(AgentEdits::diff)
                .filter(not(String::isEmpty))
                .toList();
    }

    private static String diff(Copy kept) {
        Path file = kept.file();
        if (!Files.isRegularFile(file) || Io.size(file) > 2 * LARGEST) return "";
        List<String> before = kept.text().lines().toList();
        var patch =
                DiffUtils.diff(before, Redactor.redact(Io.text(file)).lines().toList());
        List<String> diff = UnifiedDiffUtils.generateUnifiedDiff(file + " (Claude)", file + " (now)", before, patch, 2);
        return diff.stream().limit(MOST_LINES).collect(joining("\n")) + (diff.size() > MOST_LINES ? "\n…" : "");
    }

    public void forget(Purged purged) {
        purged.project().map(this::folder).ifPresent(store.disk().scratch()::delete);
    }

    public void sweep() {
        store.dropOlderThan(KEPT_DAYS, Io.files(store.layout().state("written")));
    }

    private Path folder(Scope project) {
        return store.layout().state("written").resolve(project.id());
    }
}
