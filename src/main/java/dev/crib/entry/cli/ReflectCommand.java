package dev.crib.entry.cli;

import dev.crib.feature.report.Reflection;
import dev.crib.memory.store.Workplace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {"Review the last seven days, and write a report.", "It proposes; it changes no note."},
        footer = "  crib reflect")
final class ReflectCommand extends CribCommand {
    @Mixin
    AsJson json;

    @Override
    void run(Context context) {
        Workplace site = context.caller().siteForWriting();
        print(
                context,
                json,
                new Reflection(context.caller().notebook(), site, context.crib().hardRules::enforces).run(false));
    }
}
