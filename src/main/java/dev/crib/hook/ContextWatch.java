package dev.crib.hook;

import dev.crib.app.Crib;
import dev.crib.app.Standing;
import dev.crib.state.Fullness;
import dev.crib.window.Message;
import dev.crib.window.Window;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Notices when the context has filled up to a level that it had not reached, and does what that level calls for. */
record ContextWatch(Crib crib, Window window) {
    private static final String SUBJECT = "context";

    Message check(Supplier<Map<String, String>> known) {
        int percent = Fullness.percentOf(window).orElse(0);
        Optional<Fullness> reached = Fullness.reachedAt(percent)
                .filter(level ->
                        String.valueOf(level.percent).compareTo(known.get().getOrDefault(SUBJECT, "")) > 0);
        if (reached.isEmpty()) return Message.NONE;
        Fullness level = reached.get();
        boolean recording = crib.pauses.isRecording(window.site().project());
        boolean saved = recording
                && crib.problems.attempt("checkpoint", "The conversation could not be saved", () -> {
                    if (level == Fullness.NEARLY_FULL)
                        new Standing(crib, window.site(), window.session()).saveContinuation(window);
                    else if (level != Fullness.HALF) crib.recorder.now(window);
                    crib.publish("");
                });
        String advice = saved || level == Fullness.HALF
                ? level.advice
                : level == Fullness.CHECKPOINT ? Fullness.HALF.advice : Fullness.CROWDED.advice;
        return new Message(
                "The context is " + percent + "% full. " + advice,
                List.of(new Message.Item(SUBJECT, String.valueOf(level.percent), "a filling context")));
    }
}
