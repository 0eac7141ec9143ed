package dev.crib.entry.cli;

import dev.crib.app.Overview;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Show the briefing that a new conversation gets.", footer = "crib brief --tokens 1500")
final class BriefCommand extends CribCommand implements TakesJson {
    @Option(names = "--tokens", paramLabel = "N", description = "Its size, in place of the setting briefing.tokens.")
    String tokens = "";

    @Override
    void run() {
        Overview.Brief brief = crib.overview().brief(tokens);
        print(brief, brief.text().isEmpty() ? "Crib has nothing to tell about this project yet." : brief.text());
        warnOfUnreadable();
    }
}
