package dev.crib.app;

import dev.crib.feature.capture.Pauses;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Project;
import dev.crib.memory.store.Projects;
import dev.crib.memory.store.Scope;
import java.util.ArrayList;
import java.util.List;

/** Which projects there are, and which of them are recorded. */
public record Recording(Caller caller, Projects projects, Pauses pauses) {
    public record Listed(
            Scope id, String name, boolean current, boolean excluded, int notes, List<String> identities) {}

    public List<Listed> list() {
        Scope here = caller.place().project();
        Catalog catalog = caller.catalog();
        var listed = new ArrayList<Listed>();
        for (Project project : projects.all()) {
            Scope id = project.id();
            int notes = catalog.count(Filter.LIVE.scope(id));
            listed.add(new Listed(
                    id, project.name(), id.equals(here), pauses.isExcluded(id), notes, project.identities()));
        }
        return listed;
    }

    /** Returns the project that remains. */
    public Scope merge(String from, String into) {
        Project target = projects.named(into);
        projects.merge(projects.named(from), target);
        return target.id();
    }

    /** {@code name} is "" for the project here. */
    public Scope setExcluded(String name, boolean excluded) {
        Scope project = name.isEmpty()
                ? caller.placeForWriting().project()
                : projects.named(name).id();
        pauses.setExcluded(project, excluded);
        return project;
    }

    /** Says whether anything changed. */
    public boolean setPaused(boolean paused) {
        return pauses.setPaused(paused);
    }
}
