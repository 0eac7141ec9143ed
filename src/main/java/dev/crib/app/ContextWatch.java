package dev.crib.app;

import dev.crib.feature.capture.ContextLevel;
import dev.crib.feature.context.Message;
import dev.crib.memory.store.LiveSession;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Notices when the context has filled up to a level that it had not reached, and does what that level calls for. */
record ContextWatch(Crib crib, LiveSession window) {
    private static final String SUBJECT = "context";

    Message check(Supplier<Map<String, String>> known) {
        int percent = ContextLevel.percentOf(window).orElse(0);
        Optional<ContextLevel> reached = ContextLevel.reachedAt(percent)
                .filter(level ->
                        String.valueOf(level.percent).compareTo(known.get().getOrDefault(SUBJECT, "")) > 0);
        if (reached.isEmpty()) return Message.NONE;
        ContextLevel level = reached.get();
        boolean recording = crib.pauses.isRecording(window.site().project());
        boolean saved = recording
                && crib.problems.attempt("checkpoint", "The conversation could not be saved", () -> {
                    if (level == ContextLevel.NEARLY_FULL)
                        new ProjectStatus(crib, window.site(), window.session()).saveContinuation(window);
                    else if (level != ContextLevel.HALF) crib.recorder.now(window);
                    crib.publish("");
                });
        String advice = saved || level == ContextLevel.HALF
                ? level.advice
                : level == ContextLevel.CHECKPOINT ? ContextLevel.HALF.advice : ContextLevel.CROWDED.advice;
        return new Message(
                "The context is " + percent + "% full. " + advice,
                List.of(new Message.Item(SUBJECT, String.valueOf(level.percent), "a filling context")));
    }
}
