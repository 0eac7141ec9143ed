package dev.crib.base.system;

import java.nio.file.Path;

/** The folders of a store. */
public record Layout(Path root) {
    public Path config() {
        return root.resolve("config.yaml");
    }

    /** The truth: Markdown that people may edit. */
    public Path memory() {
        return root.resolve("memory");
    }

    public Path projects() {
        return memory().resolve("projects");
    }

    /** Durable, and of this machine alone. */
    public Path local(String name) {
        return root.resolve("local").resolve(name);
    }

    /** What {@code crib install} added. It exists exactly while Crib is installed. */
    public Path manifest() {
        return local("install.json");
    }

    public Path page() {
        return state("view.html");
    }

    /** Disposable. */
    public Path state(String name) {
        return root.resolve("state").resolve(name);
    }
}
