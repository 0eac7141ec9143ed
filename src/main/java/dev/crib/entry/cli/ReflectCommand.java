package dev.crib.entry.cli;

import picocli.CommandLine.Command;

@Command(
        description = {"Review the last seven days, and write a report.", "It proposes; it changes no note."},
        footer = "crib reflect")
final class ReflectCommand extends CribCommand implements TakesJson {
    @Override
    void run() {
        print(crib.reports().reviewWeek());
    }
}
