package dev.crib.app;

import dev.crib.briefing.Briefing;
import dev.crib.briefing.Request;
import dev.crib.capture.Summary;
import dev.crib.config.Config;
import dev.crib.config.Setting;
import dev.crib.drift.Merges;
import dev.crib.drift.Survey;
import dev.crib.drift.Surveyor;
import dev.crib.index.Catalog;
import dev.crib.index.Filter;
import dev.crib.project.Site;
import dev.crib.report.Health;
import dev.crib.state.Continuation;
import dev.crib.state.WorkState;
import dev.crib.store.Note;
import dev.crib.window.Message;
import dev.crib.window.News;
import dev.crib.window.Window;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A project as it stands now, against its repository. */
public final class Standing {
    private final Crib crib;
    private final Site site;
    private final String session;
    private @Nullable Survey survey;

    public Standing(Crib crib, Site site, String session) {
        this.crib = crib;
        this.site = site;
        this.session = session;
    }

    /** Folds merged branches and corrects renamed files. Looking again costs nothing until a branch has moved. */
    public Standing catchUp() {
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
                            new Merges(crib.store, new News(crib.layout)).fold(catalog, site);
                            return true;
                        });
            }
            Surveyor.correct(crib.store, catalog, survey());
            crib.publish("");
            if (!catalog.equals(crib.index.catalog())) survey = null;
        });
        return this;
    }

    public Survey survey() {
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

    public Note saveContinuation(Window window) {
        crib.recorder.now(window);
        return Continuation.write(crib.store, window, Summary.of(crib.conversationOf(window)), state());
    }
}
