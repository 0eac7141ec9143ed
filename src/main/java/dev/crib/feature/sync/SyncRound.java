package dev.crib.feature.sync;

import static java.util.Comparator.comparing;

import dev.crib.base.text.CribException;
import dev.crib.feature.sync.Sync.Mode;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.Scope;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.LargeObjectException;
import org.jspecify.annotations.Nullable;

/** One pass over every file: it takes in what the remote changed, and works out what the remote should hold next. */
record SyncRound(
        SyncScope scope,
        Mirror mirror,
        Deletions deletions,
        Conflicts conflicts,
        LocalFiles local,
        Map<String, FileVersion> base,
        Map<String, FileVersion> remote,
        Sync.Request request,
        SyncReport report,
        boolean preview) {
    static final String DELETED = "deleted";

    /** Afterwards the base is the remote's version of each file whose local version now follows from that. */
    void pull() {
        var names = new ArrayList<>(differing());
        var settled = new HashSet<String>();
        if (request.mode() != Mode.PUSH_ONLY && !preview) names.forEach(name -> followRename(name, settled));
        // New files first, so that a kill in the middle of a rename leaves two copies and never none.
        names.sort(comparing(name -> !remote.containsKey(name)));
        for (String name : names) {
            FileVersion theirs = remote.get(name);
            try {
                if (settled.contains(name)
                        || Objects.equals(theirs, local.versions.get(name))
                        || Objects.equals(theirs, base.get(name))
                        || takeIn(name, theirs)) base.compute(name, (_, _) -> theirs);
            } catch (CribException | UncheckedIOException | LargeObjectException e) {
                report.heldBack.put(
                        name, e instanceof LargeObjectException ? "it is too large" : CribException.describe(e));
            }
        }
    }

    /** Puts this machine's changes into {@code next}, a copy of the remote's files, and returns their names. */
    Set<String> stage(Map<String, FileVersion> next) {
        var staged = new TreeSet<String>();
        for (String name : differing()) {
            FileVersion ours = local.versions.get(name);
            if (!Objects.equals(base.get(name), remote.get(name)) || Objects.equals(ours, remote.get(name))) continue;
            Optional<byte[]> content = ours == null ? Optional.empty() : local.content(name);
            if (ours != null && content.isEmpty()) continue;
            if (!preview) content.ifPresent(mirror::add);
            if (ours == null) next.remove(name);
            else next.put(name, ours);
            staged.add(name);
        }
        // A conversation that another machine sent is removed with its session, even if conversations do not travel
        // from here.
        for (String name : remote.keySet())
            if (name.contains("/conversations/") && deletions.isPurged(name, null) && next.remove(name) != null)
                staged.add(name);
        return staged;
    }

    private List<String> differing() {
        return Stream.of(local.versions, base, remote)
                .flatMap(side -> side.keySet().stream())
                .filter(name -> !Objects.equals(local.versions.get(name), base.get(name))
                        || !Objects.equals(remote.get(name), base.get(name)))
                .distinct()
                .filter(this::travels)
                .sorted()
                .toList();
    }

    private boolean travels(String name) {
        FileVersion theirs = remote.get(name);
        Optional<Path> file = scope.local(name);
        if (name.startsWith(scope.agentMemoryRow) && scope.row(name).isEmpty())
            scope.project(name).map(Scope::id).ifPresent(report.waiting::add);
        return file.isPresent()
                && !local.heldBack.containsKey(name)
                && (theirs == null || theirs.isFile())
                && !scope.isLinked(name, file.get());
    }

    /** False if it has to wait. */
    private boolean takeIn(String name, @Nullable FileVersion theirs) {
        FileVersion ours = local.versions.get(name);
        boolean changedHere = !Objects.equals(ours, base.get(name));
        // An edit outlasts a deletion, unless that was a purge.
        if (theirs == null && changedHere) return true;
        if (ours == null && changedHere && deletions.isPurged(name, theirs)) return true;
        String version = theirs == null ? DELETED : theirs.toString();
        if (request.mode() == Mode.PUSH_ONLY) {
            if (changedHere) report.heldBack.put(name, "it has changed elsewhere too; `crib sync` merges it");
            return false;
        }
        if (scope.runs(name) && !version.equals(request.accepted().get(name))) {
            report.held.put(name, version);
            return false;
        }
        Optional<byte[]> content = mirror.read(theirs);
        if (theirs != null && content.isEmpty()) throw new IllegalStateException("The mirror lacks " + name);
        boolean executable = theirs != null && theirs.isExecutable();
        if (ours != null && changedHere && content.isPresent()) {
            content = merge(name, mirror.read(base.get(name)), local.content(name), content.get());
            if (content.isEmpty()) return false;
            if (base.getOrDefault(name, ours).isExecutable() == executable) executable = ours.isExecutable();
        }
        if (!preview && !local.replace(name, content, executable)) return false;
        report.received.add(name);
        return !preview || changedHere;
    }

    private Optional<byte[]> merge(String name, Optional<byte[]> common, Optional<byte[]> ours, byte[] theirs) {
        return ours.map(own -> {
            var merged = new FileMerge(scope, name, common, own, theirs);
            if (!merged.clean) {
                Note kept = conflicts.keep(name, own, theirs);
                local.include(kept);
                report.conflicts.put(name, kept.id());
            }
            return merged.content;
        });
    }

    /** Where one side moved a file and the other edited it, the edit goes to the new place. */
    private void followRename(String name, Set<String> settled) {
        FileVersion was = base.get(name);
        FileVersion ours = local.versions.get(name);
        FileVersion theirs = remote.get(name);
        if (was == null || was.equals(ours) || was.equals(theirs)) return;
        if ((ours == null) == (theirs == null) || scope.runs(name)) return;
        boolean movedHere = ours == null;
        Map<String, FileVersion> mover = movedHere ? local.versions : remote;
        Optional<byte[]> common = mirror.read(was);
        Optional<NoteId> id = deletions.noteId(name, common);
        Function<String, Optional<byte[]>> read =
                other -> movedHere ? local.content(other) : mirror.read(remote.get(other));
        String target = mover.keySet().stream()
                .filter(other -> !base.containsKey(other)
                        && !(movedHere ? remote : local.versions).containsKey(other)
                        && !scope.runs(other)
                        && travels(other))
                .sorted()
                .filter(other -> was.equals(mover.get(other))
                        || (id.isPresent() && id.equals(deletions.noteId(other, read.apply(other)))))
                .findFirst()
                .orElse(null);
        if (target == null) return;
        Optional<byte[]> merged = mirror.read(movedHere ? theirs : remote.get(target))
                .flatMap(other -> merge(target, common, local.content(movedHere ? target : name), other));
        if (merged.isEmpty() || !local.replace(target, merged, false)) return;
        if (!movedHere && !local.replace(name, Optional.empty(), false)) return;
        settled.addAll(List.of(name, target));
        if (target.contains("/archive/") && !name.contains("/archive/")) id.ifPresent(report.putAway::add);
        report.received.add(target);
    }
}
