package dev.crib.app;

import dev.crib.agent.Injection;
import dev.crib.agent.claude.HookInput;
import dev.crib.agent.claude.HookOutput;
import dev.crib.agent.claude.TypedText;
import dev.crib.base.system.Config;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Setting;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import dev.crib.base.text.SensitiveFiles;
import dev.crib.base.text.Text;
import dev.crib.feature.capture.AgentEdits;
import dev.crib.feature.capture.Continuation;
import dev.crib.feature.capture.Summary;
import dev.crib.feature.context.Hints;
import dev.crib.feature.context.Mailboxes;
import dev.crib.feature.context.Message;
import dev.crib.feature.context.News;
import dev.crib.feature.context.Notices;
import dev.crib.feature.context.Recall;
import dev.crib.feature.guard.Verdict;
import dev.crib.feature.notes.Visits;
import dev.crib.memory.store.LiveSession;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One event of one session, from binding its window to wording the reply. */
final class HookCall {
    private static final String BRANCH = "branch";
    private static final Pattern FILE_NAME = Pattern.compile("[\\w.-]++(?:/[\\w.-]*+)++|[\\w-]++\\.\\w++");

    private final Crib crib;
    private final Background background;

    private final HookInput input;
    private final Config config;
    private final LiveSession window;
    private @Nullable Map<String, String> known;
    private Notices.Delivery notices = Notices.Delivery.NONE;
    private final List<String> warnings = new ArrayList<>();
    /** What the context is to be remembered as knowing, though no text says so. */
    private final List<Message.Item> unspoken = new ArrayList<>();

    private final ProjectStatus standing;

    HookCall(Crib crib, Background background, Environment environment, HookInput input) {
        this.crib = crib;
        this.background = background;

        this.input = input;
        this.config = crib.configFile.under(environment);
        this.window = new Binding(crib, background).windowFor(environment, input);
        this.standing = new ProjectStatus(crib, window.site(), window.session());
    }

    HookHandler.Reply reply(Verdict verdict) {
        Message message =
                switch (input.event()) {
                    case SESSION_START -> withNotices(start());
                    case USER_PROMPT_SUBMIT -> prompt();
                    case PRE_TOOL_USE, POST_TOOL_USE, POST_TOOL_USE_FAILURE -> tool(verdict);
                    case STOP, INTERRUPT -> capture(window, config.number(Setting.CAPTURE_EVERY));
                    case PRE_COMPACT -> milestone(window);
                    case SESSION_END -> {
                        crib.windows.save(window.end());
                        yield milestone(window.end());
                    }
                    case SUBAGENT_START ->
                        Recall.forSubagent(
                                crib.index.catalog(), crib.confidence(), window.site(), input.text("agent_type"));
                    case OTHER -> Message.NONE;
                };
        String context = message.isEmpty() ? "" : Injection.wrap(message.text());
        // Marked before it is printed, so that a hook running beside this one does not say it too.
        crib.shown.add(
                context(),
                Stream.concat(message.items().stream(), unspoken.stream()).toList());
        return new HookHandler.Reply(
                verdict.output(context, String.join("\n", warnings)).render(input.eventName()), printed -> {
                    notices.claims().forEach(printed ? Mailboxes.Claim::delivered : Mailboxes.Claim::release);
                    if (!printed) crib.shown.remove(context(), message.items());
                    else if (!message.isEmpty()) crib.injections.add(window, input.eventName(), message);
                    keepWhatWasWritten();
                });
    }

    private Message start() {
        String source = input.text("source");
        boolean compacted = source.equals("compact");
        if (!source.equals("resume")) crib.shown.reset(context());
        if (compacted) crib.recorder.now(window);
        crib.recorder.catchUp(window);
        crib.publish("");
        background.refresh();
        Stream<String> problem = Stream.concat(crib.problems.current().stream(), crib.configFile.faults().stream())
                .limit(1);
        warn(Stream.concat(problem, news()));
        Optional<Summary> own = compacted ? Optional.of(Summary.of(crib.conversationOf(window))) : Optional.empty();
        return brief(own);
    }

    /** It also notes the branch, so that a later switch is seen. */
    private Message brief(Optional<Summary> own) {
        Message briefing = standing.catchUp().briefing(config, known(), own);
        unspoken.add(new Message.Item(BRANCH, Ids.hash(window.site().branch()), ""));
        return remember(briefing);
    }

    /** What belongs to the branch that has been switched to. A rebase or bisect, which detaches HEAD, is no switch. */
    private Message afterSwitch() {
        String branch = window.site().branch();
        String told = known().get(BRANCH);
        return told == null || branch.isEmpty() || told.equals(Ids.hash(branch)) || input.inSubagent()
                ? Message.NONE
                : brief(Optional.empty());
    }

    private Message fullness() {
        Message message = input.inSubagent() ? Message.NONE : new ContextWatch(crib, window).check(this::known);
        if (!message.isEmpty()) warn(Stream.of(message.text()));
        return message;
    }

    private Message prompt() {
        background.turnStarted(window);
        background.refresh();
        warn(news());
        String typed = TypedText.of(input.text("prompt"));
        // Notices first: recall would otherwise quote a changed note without saying that it changed.
        Message news = withNotices(afterSwitch().and(fullness()));
        if (typed.isEmpty() || !config.isOn(Setting.RECALL)) return news;
        remember(news);
        Message rules = remember(hints().aboutFiles(() ->
                FILE_NAME.matcher(Text.clip(typed, 4000)).results().map(MatchResult::group)));
        return news.and(rules)
                .and(Recall.forPrompt(
                        crib.search(),
                        window.site(),
                        window.session(),
                        typed,
                        known(),
                        note -> standing.survey()
                                .asideOnRecall(note, window.site().root())));
    }

    private Message tool(Verdict verdict) {
        String edited = input.tool().editedFile();
        if (input.event() == HookInput.Event.POST_TOOL_USE && !edited.isEmpty())
            crib.markAsKnown(window.session(), List.of(Path.of(edited)));
        // A call that is refused may take its context with it.
        if (verdict.stops()) return Message.NONE;
        String command = input.tool().command();
        boolean before = input.event() == HookInput.Event.PRE_TOOL_USE;
        Message hint = command.isEmpty()
                ? hints().aboutFiles(() -> Stream.of(Json.text(input.tool().input(), "file_path")))
                : before
                        ? hints().beforeCommand(command)
                        : input.json().path("is_interrupt").asBoolean()
                                ? Message.NONE
                                : hints().afterCommand(
                                                command,
                                                input.toolOutput(),
                                                input.event() == HookInput.Event.POST_TOOL_USE_FAILURE);
        return withNotices(
                before
                        ? hint
                        : hint.and(command.contains("git") || command.contains("gh ") ? afterSwitch() : Message.NONE)
                                .and(fullness()));
    }

    /** After the reply, so that no hook waits for it. */
    private void keepWhatWasWritten() {
        String file =
                input.event() == HookInput.Event.POST_TOOL_USE ? input.tool().editedFile() : "";
        if (file.isEmpty()
                || SensitiveFiles.includes(file)
                || !config.isOn(Setting.LEARN)
                || !crib.pauses.isRecording(window.site().project())) return;
        if (Path.of(file).startsWith(window.site().root()))
            new AgentEdits(crib.layout).keep(window.site().project(), Path.of(file));
    }

    /** Only where a person will see it. */
    private Stream<String> news() {
        return window.attended() ? new News(crib.layout).take().stream() : Stream.empty();
    }

    private void warn(Stream<String> lines) {
        lines.forEach(line -> warnings.add("Crib: " + line));
    }

    private Hints hints() {
        return new Hints(crib.index.catalog(), crib.confidence(), window.site(), this::known);
    }

    private Message remember(Message message) {
        message.items().forEach(item -> known().put(item.id(), item.version()));
        return message;
    }

    private Message milestone(LiveSession captured) {
        capture(captured, 1);
        // Work went on after the continuation was saved, so it is brought up to date.
        if (captured.ended() && Files.exists(Continuation.file(crib.store, captured))) {
            standing.saveContinuation(captured);
            crib.publish("");
        }
        background.milestone();
        return Message.NONE;
    }

    private Message capture(LiveSession captured, int every) {
        if (input.inSubagent()) return Message.NONE;
        if (captured.attended()) new Visits(crib.layout).record(captured.site(), captured.session());
        background.turnEnded(captured, every);
        return Message.NONE;
    }

    private Message withNotices(Message message) {
        if (input.inSubagent()) return message;
        remember(message);
        notices = Notices.take(
                crib.mailboxes,
                window,
                this::known,
                HookOutput.MAX_CONTEXT - message.text().length());
        return message.and(notices.message());
    }

    private Map<String, String> known() {
        if (known == null) known = crib.shown.in(context());
        return known;
    }

    /** A subagent has a context of its own. */
    private String context() {
        return input.inSubagent() ? window.session() + "." + Ids.hash(input.text("agent_id")) : window.session();
    }
}
