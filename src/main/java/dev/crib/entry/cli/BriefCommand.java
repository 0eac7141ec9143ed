package dev.crib.entry.cli;

import dev.crib.app.Caller;
import dev.crib.app.Crib;
import dev.crib.base.system.Setting;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Message;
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
        Message briefing = caller.standing()
                .briefing(crib.config().overriding(Setting.BRIEFING_TOKENS, tokens), Map.of(), Optional.empty());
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
