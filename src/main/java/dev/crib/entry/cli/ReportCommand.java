package dev.crib.entry.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.app.Caller;
import dev.crib.base.text.Json;
import dev.crib.feature.report.Velocity;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write a report for a person.",
        footer = {"  crib report onboarding > ONBOARDING.md", "  crib report velocity"})
final class ReportCommand extends CribCommand {
    @Parameters(paramLabel = "REPORT", description = "onboarding, for someone new to the project, or velocity.")
    String report = "";

    @Mixin
    AsJson json;

    @Override
    void run(Context context) {
        Caller caller = context.caller();
        ObjectNode result =
                switch (report) {
                    case "onboarding" ->
                        Json.object()
                                .put("text", caller.onboarding().write(false).stripTrailing());
                    case "velocity" -> {
                        Velocity velocity =
                                Velocity.of(caller.catalog(), caller.site().project());
                        yield velocity.toJson().put("text", String.join("\n", velocity.lines()));
                    }
                    default -> throw misuse("There is no report \"" + report + "\". Use onboarding or velocity.");
                };
        if (json.on) context.terminal().json(result);
        else context.terminal().line(Json.text(result, "text"));
    }
}
