package dev.crib.app;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.crib.agent.Agent;
import dev.crib.agent.HookFormat;
import dev.crib.base.system.Build;
import dev.crib.base.system.Config;
import dev.crib.base.system.ConfigFile;
import dev.crib.base.system.Layout;
import dev.crib.base.system.Log;
import dev.crib.base.system.ServiceClient;
import dev.crib.base.system.Setting;
import dev.crib.base.text.Text;
import dev.crib.feature.capture.Pauses;
import dev.crib.feature.context.ContextState;
import dev.crib.feature.context.InjectionLog;
import dev.crib.feature.context.Message;
import dev.crib.feature.report.Health;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Drift;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.search.WorkState;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** What Crib knows here, what it has told, and whether it is working. */
public record Overview(Caller caller, ConfigFile settings, Briefings briefings, Reflecting reflecting, Agent agent) {
    public record Brief(String text, int tokens, List<String> ids) {}

    /** Whether conversations are being recorded here. */
    public enum CaptureState {
        ON,
        PAUSED,
        EXCLUDED
    }

    /** {@code service} is its process id, if it is running. */
    public record Status(
            String version,
            Scope project,
            String branch,
            int notes,
            int sessions,
            int todos,
            int handoffs,
            CaptureState capture,
            Optional<Instant> lastCapture,
            boolean installed,
            Optional<Long> service,
            @JsonIgnore boolean serviceWanted,
            Reflecting.Status reflection,
            Path store,
            Path log,
            @JsonUnwrapped Drift drift,
            List<String> problems,
            Health health,
            WorkState state) {}

    public record Glance(
            Scope project, boolean recording, boolean troubled, int todos, int handoffs, OptionalInt percentFull) {}

    public record Stats(List<InjectionLog.Entry> injections, int tokens, long sessions) {}

    /** {@code tokens} is "" for the setting's size. */
    public Brief brief(String tokens) {
        Memory memory = caller.settledMemory();
        Config sized = config().overriding(Setting.BRIEFING_TOKENS, tokens);
        Message briefing =
                briefings.write(memory, sized, ContextState.blank(caller.store()), caller.session(), Optional.empty());
        List<String> ids = briefing.items().stream().map(Message.Item::subject).toList();
        return new Brief(briefing.text(), Text.tokens(briefing.text()), ids);
    }

    public Status status() {
        Memory memory = caller.settledMemory();
        Catalog catalog = memory.catalog();
        Drift drift = caller.drift(memory);
        Layout layout = caller.store().layout();
        Scope project = memory.place().project();
        Filter sessions = memory.anyBranch().kind(Kind.SESSION);
        List<String> programs = agent.setup(layout, caller.store().disk()).programs();
        var problems = new ArrayList<>(caller.problems().current());
        problems.addAll(settings.faults());
        for (String program : programs) {
            if (program.contains("/") && !Files.isExecutable(Path.of(program)))
                problems.add("The hooks run " + program + ", which is gone. Run `crib install`.");
        }
        return new Status(
                Build.VERSION,
                project,
                memory.branch(),
                catalog.count(memory.here().kinds(Kind.KNOWLEDGE)),
                catalog.count(sessions),
                memory.openTodoCount(),
                memory.handoffs().size(),
                recording(project),
                catalog.newest(sessions).map(Note::updated),
                !programs.isEmpty(),
                new ServiceClient(layout).ping(),
                config().isOn(Setting.SERVICE),
                reflecting.status(project),
                layout.root(),
                new Log(layout).file(),
                drift,
                problems,
                Health.of(memory, drift),
                memory.state());
    }

    /** For the agent's status line. That runs several times a second, so the index is taken as it is. */
    public Glance glance(String input) {
        HookFormat.StatusLine line = agent.hooks().statusLine(input);
        Workplace place = caller.sessions().placeOf(line.session()).orElseGet(caller::place);
        Memory memory = caller.memories().at(place);
        return new Glance(
                place.project(),
                recording(place.project()) == CaptureState.ON,
                !caller.problems().current().isEmpty(),
                memory.openTodoCount(),
                memory.handoffs().size(),
                line.percentFull());
    }

    public Stats stats(Instant since, boolean allProjects) {
        Scope project = caller.place().project();
        var entries = new ArrayList<>(new InjectionLog(caller.store()).all());
        entries.removeIf(entry ->
                entry.time().isBefore(since) || !(allProjects || entry.project().equals(project)));
        int tokens = entries.stream().mapToInt(InjectionLog.Entry::tokens).sum();
        return new Stats(
                entries,
                tokens,
                entries.stream().map(InjectionLog.Entry::session).distinct().count());
    }

    private CaptureState recording(Scope project) {
        Pauses pauses = caller.sessions().pauses();
        if (pauses.isPaused()) return CaptureState.PAUSED;
        return pauses.isExcluded(project) ? CaptureState.EXCLUDED : CaptureState.ON;
    }

    private Config config() {
        return settings.under(caller.environment());
    }
}
