package dev.crib.memory.store;

import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * What a file's position says about it.
 *
 * @param name its path in the scope while it is live
 * @param foreign true for an agent's own memory files, which Crib reads and never writes
 */
public record NoteLocation(Scope scope, Shelf shelf, String name, boolean foreign) {

    public static final String ME = "me.md";
    public static final String CORE = "core.md";
    public static final String PROJECT = "project.md";
    private static final String BRANCHES = "branches/";
    static final String ARCHIVE = "archive";
    static final String CONVERSATIONS = "conversations";

    /** Empty for whatever in the store is not a note. */
    public static Optional<NoteLocation> of(Layout layout, Path file) {
        if (!file.startsWith(layout.memory()) || !isMarkdown(file)) return Optional.empty();
        var parts = new ArrayDeque<String>();
        layout.memory().relativize(file).forEach(part -> parts.add(part.toString()));
        String top = parts.removeFirst();
        boolean global = top.equals(Scope.GLOBAL.id());
        if (!global && !(top.equals("projects") && parts.size() > 1)) return Optional.empty();
        Scope scope = global ? Scope.GLOBAL : new Scope(parts.removeFirst());
        Shelf shelf = takeShelf(parts);
        String name = String.join("/", parts);
        boolean note = !name.equals(CORE) && !name.equals(PROJECT) && !name.startsWith(CONVERSATIONS + "/");
        return note ? Optional.of(new NoteLocation(scope, shelf, name, false)) : Optional.empty();
    }

    public static boolean isMarkdown(Path file) {
        return !Io.name(file).startsWith(".") && isMarkdown(Io.name(file));
    }

    public static boolean isMarkdown(String name) {
        return name.regionMatches(true, name.length() - 3, ".md", 0, 3)
                || name.regionMatches(true, name.length() - 9, ".markdown", 0, 9);
    }

    /** The archive is laid out as {@code archive/<shelf>/<time>/<name>}; anything else in it is stale. */
    private static Shelf takeShelf(Deque<String> parts) {
        if (parts.size() < 2 || !parts.getFirst().equals(ARCHIVE)) return Shelf.LIVE;
        parts.removeFirst();
        for (Shelf shelf : Shelf.values()) {
            if (shelf != Shelf.LIVE && parts.size() > 2 && parts.getFirst().equals(shelf.toString())) {
                parts.removeFirst();
                parts.removeFirst();
                return shelf;
            }
        }
        return Shelf.STALE;
    }

    NoteId defaultId() {
        return isMe() ? NoteId.ME : NoteId.derived(scope.id() + foreign + name);
    }

    /** The folder of a branch's overlay. The hash keeps feat/a and feat-a apart. */
    public static String overlayOf(String branch) {
        if (branch.isEmpty()) return "";
        return BRANCHES + Text.slug(branch) + "-" + Ids.hash(branch).substring(0, 4) + "/";
    }

    /** The overlay's folder, or "" if the note belongs to the whole scope. */
    public String overlay() {
        return name.startsWith(BRANCHES) && !foreign ? name.substring(0, name.indexOf('/', BRANCHES.length()) + 1) : "";
    }

    String nameInOverlay() {
        return name.substring(overlay().length());
    }

    public boolean isMe() {
        return scope.isGlobal() && name.equalsIgnoreCase(ME);
    }
}
