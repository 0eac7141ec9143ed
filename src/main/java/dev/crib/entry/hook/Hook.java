package dev.crib.entry.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.crib.agent.Verdict;
import dev.crib.app.Crib;
import dev.crib.app.Hooks;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Log;
import dev.crib.base.system.Protocol;
import dev.crib.base.text.CribException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;

/** Serves one hook event: through the service if it answers, and else by itself. No fault gets out. */
public final class Hook {
    private static final Duration DEADLINE = Duration.ofMillis(3500);

    private Hook() {}

    public static void run(Environment environment, InputStream in, OutputStream out) {
        try {
            byte[] payload = in.readNBytes(Protocol.MAX_PAYLOAD + 1);
            if (payload.length > Protocol.MAX_PAYLOAD)
                throw new CribException("The hook's input is over the limit of 64 MB.");
            if (!environment.get(Environment.REFLECTING).isEmpty()) return;
            Optional<HookClient.Miss> miss = HookClient.forward(environment, payload, out);
            if (miss.isPresent()) answerAlone(environment, payload, miss.get(), out);
        } catch (Throwable e) {
            if (!environment.get("HOME").isEmpty())
                new Log(Crib.agents(environment).layout(environment)).failure("hook", e);
        }
    }

    private static void answerAlone(Environment environment, byte[] payload, HookClient.Miss miss, OutputStream out)
            throws Exception {
        Crib crib = Crib.forHook(environment);
        Hooks hooks = crib.hooks();
        Hooks.Request request = hooks.read(environment, payload);
        var verdict = new AtomicReference<>(Verdict.NONE);
        var work = new FutureTask<>(() -> {
            verdict.set(hooks.guard(request));
            try {
                crib.installation().reviveService(miss == HookClient.Miss.RETIRING);
            } catch (RuntimeException e) {
                crib.log().failure("starting the service", e);
            }
            return hooks.answer(request, requireNonNull(verdict.get()));
        });
        Thread.ofPlatform().daemon().start(work);
        Hooks.Reply reply;
        try {
            reply = work.get(DEADLINE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException _) {
            crib.log().info(request.call().name() + " passed its deadline. Capture will catch up.");
            reply = request.reply(requireNonNull(verdict.get()), "");
        }
        boolean printed = false;
        try {
            out.write(reply.text().getBytes(UTF_8));
            printed = true;
        } finally {
            reply.settle().accept(printed);
        }
    }
}
