package dev.crib.cli;

import dev.crib.app.Caller;
import dev.crib.app.Crib;
import dev.crib.app.Reminders;
import dev.crib.briefing.Briefing;
import dev.crib.config.Setting;
import dev.crib.text.Json;
import dev.crib.text.Text;
import dev.crib.window.Message;
import io.smallrye.mutiny.Context;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show the briefing that a new conversation gets.", footer = "  crib brief --tokens 1500")
final class BriefCommand extends CribCommand {
    @Option(names = "--tokens", paramLabel = "N", description = "Its size, in place of the setting briefing.tokens.")
    String tokens = "";

    @Mixin
    AsJson json;

    @Override
    void run(Context context) {
        Crib crib = context.crib();
        Caller caller = context.caller();
        int size = crib.config().overriding(Setting.BRIEFING_TOKENS, tokens).number(Setting.BRIEFING_TOKENS);
        caller.catalog();
        var request = new Briefing.Request(
                caller.site(),
                caller.session(),
                size,
                Map.of(),
                Optional.empty(),
                new Reminders(crib).at(caller.site()));
        Message briefing = Briefing.write(caller.catalog(), crib.confidence(), request);
        if (json.on) {
            context.terminal()
                    .json(Json.object()
                            .put("text", briefing.text())
                            .put("tokens", Text.tokens(briefing.text()))
                            .set(
                                    "ids",
                                    Json.array(briefing.items().stream()
                                            .map(Message.Item::id)
                                            .toList())));
        } else {
            context.terminal()
                    .line(briefing.isEmpty() ? "Crib has nothing to tell about this project yet." : briefing.text());
        }
    }
}
