package dev.crib.app;

import dev.crib.base.system.Config;
import dev.crib.base.system.Setting;
import dev.crib.feature.capture.Continuation;
import dev.crib.feature.capture.Summary;
import dev.crib.feature.context.Briefing;
import dev.crib.feature.context.Message;
import dev.crib.feature.context.News;
import dev.crib.feature.context.Request;
import dev.crib.feature.notes.Branches;
import dev.crib.feature.notes.Drift;
import dev.crib.feature.notes.DriftCheck;
import dev.crib.feature.report.Health;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.WorkState;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Workplace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A project as it stands now, against its repository. */
public final class ProjectStatus {
    private final Crib crib;
    private final Workplace site;
    private final String session;
    private @Nullable Drift survey;

    public ProjectStatus(Crib crib, Workplace site, String session) {
        this.crib = crib;
        this.site = site;
        this.session = session;
    }

    /** Folds merged branches and corrects renamed files. Looking again costs nothing until a branch has moved. */
    public ProjectStatus catchUp() {
        if (!crib.projects.exists(site.project()) || crib.store.disk().isPreview()) return this;
        crib.problems.attempt("drift", "Memory could not be checked against the repository", () -> {
            Catalog catalog = crib.index.catalog();
            if (catalog.count(Filter.LIVE.scope(site.project()).marked(Filter.Mark.IN_OVERLAY)) > 0) {
                catalog.remembered(
                        List.of(
                                site,
                                site.checkout()
                                        .map(checkout -> checkout.head() + checkout.defaultTips())
                                        .orElse("")),
                        () -> {
                            new Branches(crib.store, new News(crib.layout)).fold(catalog, site);
                            return true;
                        });
            }
            DriftCheck.correct(crib.store, catalog, survey());
            crib.publish("");
            if (!catalog.equals(crib.index.catalog())) survey = null;
        });
        return this;
    }

    public Drift survey() {
        if (survey == null) survey = crib.surveyor.survey(crib.index.catalog(), site, session);
        return survey;
    }

    public WorkState state() {
        Catalog catalog = crib.index.catalog();
        String branch = site.branch();
        return catalog.remembered(List.of(WorkState.class, site, branch), () -> WorkState.of(catalog, site, branch));
    }

    public Health health() {
        return Health.of(crib.index.catalog(), site, survey(), state());
    }

    /** {@code own} is the session's own work, after a compaction. */
    public Message briefing(Config config, Map<String, String> known, Optional<Summary> own) {
        List<Note> recurring = crib.notebook().repeatOffenders(site);
        var request = new Request(
                site,
                session,
                config.number(Setting.BRIEFING_TOKENS),
                known,
                own,
                recurring,
                new Reminders(crib, site).all(recurring, this),
                survey(),
                state(),
                config.isOn(Setting.CONCISE));
        return Briefing.write(crib.index.catalog(), crib.confidence(), request);
    }

    public Note saveContinuation(LiveSession window) {
        crib.recorder.now(window);
        return Continuation.write(crib.store, window, Summary.of(crib.conversationOf(window)), state());
    }
}
