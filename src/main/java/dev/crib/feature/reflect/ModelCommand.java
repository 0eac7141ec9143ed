package dev.crib.feature.reflect;

import dev.crib.agent.Model;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Layout;
import dev.crib.base.system.Program;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Asks a model, through the person's own {@code command} or, if that is "", through the agent's client. */
public record ModelCommand(Model client, String command, Environment environment, Layout layout) {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /** It runs in an empty folder, so that no project's settings or hooks reach it. */
    Model.Reply ask(String request) {
        Path folder = layout.state("reflect");
        Disk.createFolder(folder);
        Map<String, String> variables =
                client.variables(environment.with(Environment.REFLECTING, "1").variables());
        List<String> words = command.isEmpty() ? client.command(Request.SCHEMA) : List.of("sh", "-c", command);
        Program.Result result = Program.run(variables, folder, PATIENCE, words, request);
        Model.Reply reply = client.read(result.output()).orElseGet(() -> {
            if (result.succeeded()) return new Model.Reply(result.output(), estimate(request), 0, "");
            String said =
                    Text.join(" ", result.errors().strip(), result.output().strip());
            return new Model.Reply(
                    "",
                    result.timedOut() ? estimate(request) : 0,
                    0,
                    said.isEmpty() ? "it failed and printed nothing" : said);
        });
        return reply.failure().isEmpty()
                ? reply
                : new Model.Reply("", reply.tokens(), reply.dollars(), explain(reply.failure()));
    }

    /** With an answer of the usual length. */
    public static long estimate(String request) {
        return Text.tokens(request) * 5L / 4;
    }

    private String explain(String cause) {
        String line = Text.line(Redactor.redact(Text.printable(cause)), 240).replaceFirst("\\.$", "");
        return command.isEmpty()
                ? "The model could not be asked: " + line
                        + ". Check that `claude` runs and is logged in, or set reflect.command."
                : "reflect.command gave no answer: " + line + ". Check that setting.";
    }
}
