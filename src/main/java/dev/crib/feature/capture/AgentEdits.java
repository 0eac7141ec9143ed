package dev.crib.feature.capture;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import dev.crib.base.text.Redactor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Files as Claude last left them, kept for a week, so that the person's later edits can be shown. */
public record AgentEdits(Layout layout) {
    private static final int LARGEST = 256 << 10;
    private static final int KEPT_DAYS = 7;
    private static final int MOST_LINES = 150;

    public void keep(String project, Path file) {
        if (Io.size(file) > LARGEST) return;
        Disk.SCRATCH.write(
                folder(project).resolve(Ids.hash(file.toString())),
                Json.object()
                        .put("file", file.toString())
                        .put("text", Redactor.redact(Io.text(file)))
                        .toString());
    }

    /** A unified diff for each file that has changed since, newest first. */
    public List<String> changes(String project) {
        return Io.list(folder(project)).stream()
                .sorted(comparing(Io::modified).reversed())
                .map(Io::json)
                .flatMap(kept -> {
                    Path file = Path.of(Json.text(kept, "file"));
                    if (!Files.isRegularFile(file) || Io.size(file) > 2 * LARGEST) return Stream.empty();
                    List<String> before = Json.text(kept, "text").lines().toList();
                    List<String> diff = UnifiedDiffUtils.generateUnifiedDiff(
                            file + " (Claude)",
                            file + " (now)",
                            before,
                            DiffUtils.diff(
                                    before,
                                    Redactor.redact(Io.text(file)).lines().toList()),
                            2);
                    return diff.isEmpty()
                            ? Stream.empty()
                            : Stream.of(diff.stream().limit(MOST_LINES).collect(joining("\n"))
                                    + (diff.size() > MOST_LINES ? "\n…" : ""));
                })
                .toList();
    }

    public void forget(String project) {
        Disk.SCRATCH.delete(folder(project));
    }

    public void sweep() {
        Io.files(layout.state("written")).stream()
                .filter(file -> Dates.daysSince(Io.modified(file)) > KEPT_DAYS)
                .forEach(Disk.SCRATCH::delete);
    }

    private Path folder(String project) {
        return layout.state("written").resolve(project);
    }
}
