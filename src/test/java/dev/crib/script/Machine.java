package dev.crib.script;

import dev.crib.rig.Home;
import dev.crib.rig.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A throwaway home, with the working directory and variables of a terminal in it. */
final class Machine {
    static final Run SILENT = new Run(0, "", "");

    final Home home;
    private final Claude claude;
    private final Map<String, String> variables = new HashMap<>();
    private Path folder;

    Machine(Home home, Placeholders placeholders) {
        this.home = home;
        claude = new Claude(home, placeholders);
        folder = home.project();
    }

    Run run(String source) throws IOException {
        return switch (Words.of(source).getFirst()) {
            case "crib" -> crib(parse(source), 1, variables);
            case "session" -> session(parse(source));
            case "cd" -> {
                folder = folder.resolve(parse(source).word(1)).normalize();
                yield SILENT;
            }
            case "export" -> {
                String[] assignment = parse(source).word(1).split("=", 2);
                variables.put(assignment[0], assignment[1]);
                yield SILENT;
            }
            default -> shell(source);
        };
    }

    private CommandLine parse(String source) throws IOException {
        return CommandLine.parse(source, home.folder, folder);
    }

    private Run session(CommandLine line) throws IOException {
        if (!line.word(1).equals("crib")) return claude.play(line, folder);
        var asClaude = new HashMap<>(variables);
        asClaude.putAll(Map.of("CLAUDE_CODE_SESSION_ID", claude.sessionId(), "CLAUDECODE", "1"));
        return crib(line, 2, asClaude);
    }

    private Run crib(CommandLine line, int firstArgument, Map<String, String> environment) {
        Run run = home.run(folder, environment, line.input(), line.from(firstArgument));
        line.output().ifPresent(file -> Home.write(file, run.out()));
        return line.output().isPresent() ? new Run(run.exit(), "", run.err()) : run;
    }

    private Run shell(String source) {
        Run run = home.execute(folder, variables, "", List.of("bash", "--norc", "-c", source));
        // A hook waits only briefly for the service to notice a file.
        if (claude.hasStarted()) home.settle();
        return run;
    }
}
