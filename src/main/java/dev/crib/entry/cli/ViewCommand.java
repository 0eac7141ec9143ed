package dev.crib.entry.cli;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = """
        Open the whole memory as one page.
        The page is a single file, and needs no server or network.""", footer = """
        crib view
        crib view --no-open --output memory.html""")
final class ViewCommand extends CribCommand {
    @Option(names = "--output", paramLabel = "FILE", description = "The default is in the store.")
    String output = "";

    @Option(names = "--no-open", description = "Only write it.")
    boolean onlyWrite;

    @Override
    void run() {
        Path page = crib.reports().page(output);
        terminal.line("Wrote " + page);
        if (!onlyWrite && !crib.reports().open(page)) terminal.line("Open it in a browser.");
    }
}
