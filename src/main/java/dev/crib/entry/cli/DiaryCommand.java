package dev.crib.entry.cli;

import java.time.Instant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {"Write the day's diary entry from the day's sessions.", "Any text is added as your reflection."},
        footer = {"crib diary", "crib diary --date yesterday \"Too much time went on the flaky test\""})
final class DiaryCommand extends CribCommand implements TakesJson {
    @Option(names = "--date", paramLabel = "DATE", defaultValue = "today", description = "The default is today.")
    Instant date = Instant.EPOCH;

    @Mixin
    TextArgument text;

    @Override
    void run() {
        print(crib.reports().diary(date, text.optional()));
    }
}
