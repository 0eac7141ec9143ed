package dev.crib.entry.cli;

import dev.crib.feature.report.Velocity;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write a report for a person.",
        footer = {"crib report onboarding > ONBOARDING.md", "crib report velocity"})
final class ReportCommand extends CribCommand implements TakesJson {
    @Parameters(paramLabel = "REPORT", description = "onboarding, for someone new to the project, or velocity.")
    String report = "";

    @Override
    void run() {
        switch (report) {
            case "onboarding" -> {
                String text = crib.reports().onboarding(false).stripTrailing();
                print(Map.of("text", text), text);
            }
            case "velocity" -> {
                Velocity.Listing velocity = crib.reports().velocity();
                print(velocity, velocity.text());
            }
            default -> throw misuse("There is no report \"" + report + "\". Use onboarding or velocity.");
        }
    }
}
