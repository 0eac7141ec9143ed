package dev.crib.entry.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.crib.agent.claude.HookInput;
import dev.crib.app.Background;
import dev.crib.app.Crib;
import dev.crib.app.HookHandler;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Log;
import dev.crib.base.system.Protocol;
import dev.crib.base.system.ServiceControl;
import dev.crib.base.system.Setting;
import dev.crib.base.text.CribException;
import dev.crib.feature.guard.Verdict;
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
            if (environment.isSecondCopy()) return;
            Optional<HookClient.Miss> miss = HookClient.forward(environment, payload, out);
            if (miss.isPresent()) answerAlone(environment, payload, miss.get(), out);
        } catch (Throwable e) {
            if (!environment.get("HOME").isEmpty()) new Log(environment.layout()).failure("hook", e);
        }
    }

    private static void answerAlone(Environment environment, byte[] payload, HookClient.Miss miss, OutputStream out)
            throws Exception {
        var crib = new Crib(environment, Disk.durable());
        HookInput input = HookInput.parse(payload);
        var handler = new HookHandler(crib, Background.inline(crib));
        var verdict = new AtomicReference<>(Verdict.NONE);
        var work = new FutureTask<>(() -> {
            verdict.set(handler.guard(environment, input));
            try {
                if (crib.config().isOn(Setting.SERVICE))
                    new ServiceControl(environment).revive(miss == HookClient.Miss.RETIRING);
            } catch (RuntimeException e) {
                crib.log.failure("starting the service", e);
            }
            return handler.handle(environment, input, requireNonNull(verdict.get()));
        });
        Thread.ofPlatform().daemon().start(work);
        HookHandler.Reply reply;
        try {
            reply = work.get(DEADLINE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException _) {
            crib.log.info(input.eventName() + " passed its deadline. Capture will catch up.");
            reply = HookHandler.Reply.of(input, requireNonNull(verdict.get()), "");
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
