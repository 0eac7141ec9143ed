package dev.crib.entry.cli;

import dev.crib.app.Crib;
import dev.crib.app.ProjectStatus;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Program;
import dev.crib.feature.report.PageData;
import dev.crib.feature.report.ViewPage;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Open the whole memory as one page.",
            "The page is a single file, and needs no server or network."
        },
        footer = {"  crib view", "  crib view --no-open --output memory.html"})
final class ViewCommand extends CribCommand {
    @Option(names = "--output", paramLabel = "FILE", description = "The default is in the store.")
    String output = "";

    @Option(names = "--no-open", description = "Only write it.")
    boolean onlyWrite;

    @Override
    void run(Context context) {
        Crib crib = context.crib();
        Workplace here = context.caller().site();
        var data = new PageData(context.caller().catalog(), crib.confidence(), crib.injections.all());
        List<Workplace> sites = Stream.concat(Stream.of(here), crib.sites().stream())
                .filter(site -> Files.isDirectory(site.root()))
                .toList();
        Path file = output.isEmpty()
                ? crib.layout.page()
                : crib.environment.workingDirectory().resolve(output);
        Disk.SCRATCH.write(
                file,
                ViewPage.render(data.of(
                        crib.projects.all(),
                        here.project(),
                        project -> sites.stream()
                                .filter(site -> site.project().equals(project))
                                .findFirst()
                                .map(site -> new ProjectStatus(crib, site, "").health()))));
        context.terminal().line("Wrote " + file);
        // In the background, because some openers stay until the browser is closed.
        String open =
                "for opener in wslview xdg-open open; do command -v $opener && { $opener \"$0\" >/dev/null 2>&1 & exit 0; }; done; exit 1";
        if (!onlyWrite
                && !Program.run(
                                crib.environment.variables(),
                                Io.parent(file),
                                Duration.ofSeconds(5),
                                List.of("sh", "-c", open, file.toString()))
                        .succeeded()) context.terminal().line("Open it in a browser.");
    }
}
