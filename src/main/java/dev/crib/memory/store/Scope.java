package dev.crib.memory.store;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.crib.base.system.Layout;
import java.nio.file.Path;

/** Whose notes they are: a project's, by the name of its folder in the store, or every project's. */
public record Scope(@JsonValue String id) {
    public static final Scope GLOBAL = new Scope("global");

    public boolean isGlobal() {
        return equals(GLOBAL);
    }

    /** A short name, with no file read. */
    public String name() {
        return id.replaceFirst("-[0-9a-f]{8}$", "");
    }

    public Path folder(Layout layout) {
        return isGlobal() ? layout.memory().resolve(id) : layout.projects().resolve(id);
    }

    @Override
    public String toString() {
        return id;
    }
}
