package dev.crib.entry.cli;

import dev.crib.app.Crib;
import dev.crib.base.system.Build;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Log;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Redactor;
import dev.crib.memory.store.Kind;
import java.io.InputStream;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Parses a command line and runs it. Only the command that is named is set up, which halves the start-up time. */
public final class Cli {
    /** The entrances that a command can start. {@code service} is false at once if the store has one already. */
    public record Servers(Predicate<Environment> service, Mcp mcp) {}

    /** Serves until its input ends. */
    public interface Mcp {
        void serve(Environment environment, InputStream in, PrintWriter out);
    }

    private record Group(String heading, List<Map.Entry<String, Supplier<CribCommand>>> commands) {}

    private static final List<Group> GROUPS = List.of(
            new Group(
                    "Every day",
                    List.of(
                            command("save", SaveCommand::new),
                            command("search", SearchCommand::new),
                            command("show", ShowCommand::new),
                            command("list", ListCommand::new),
                            command("brief", BriefCommand::new),
                            command("todo", TodoCommand::new),
                            command("handoff", HandoffCommand::new),
                            command("status", StatusCommand::new),
                            command("view", ViewCommand::new))),
            new Group(
                    "A note's life",
                    List.of(
                            command("reinforce", FeedbackCommand.Reinforce::new),
                            command("weaken", FeedbackCommand.Weaken::new),
                            command("forget", ForgetCommand::new),
                            command("restore", RestoreCommand::new),
                            command("promote", PromoteCommand::new))),
            new Group(
                    "Learning",
                    List.of(
                            command("learn", LearnCommand::new),
                            command("rules", RulesCommand::new),
                            command("reflect", ReflectCommand::new),
                            command("diary", DiaryCommand::new))),
            new Group(
                    "The project",
                    List.of(
                            command("project", ProjectCommand::new),
                            command("state", StateCommand::new),
                            command("rebuild", RebuildCommand::new),
                            command("report", ReportCommand::new),
                            command("export", ExportCommand::new))),
            new Group(
                    "Upkeep",
                    List.of(
                            command("check", CheckCommand::new),
                            command("tidy", TidyCommand::new),
                            command("stats", StatsCommand::new),
                            command("backfill", BackfillCommand::new),
                            command("import", ImportCommand::new),
                            command("pause", PauseCommand.Pause::new),
                            command("resume", PauseCommand.Resume::new))),
            new Group(
                    "Machines",
                    List.of(
                            command("sync", SyncCommand::new),
                            command("backup", BackupCommand::new),
                            command("recover", RecoverCommand::new))),
            new Group(
                    "Set-up",
                    List.of(
                            command("install", InstallCommand::new),
                            command("uninstall", UninstallCommand::new),
                            command("config", ConfigCommand::new),
                            command("service", ServiceCommand::new),
                            command("serve", ServeCommand::new),
                            command("hook", HookCommand::new),
                            command("mcp", McpCommand::new),
                            command("statusline", StatuslineCommand::new),
                            command("completion", CompletionCommand::new),
                            command("plugin", PluginCommand::new))));

    @Command(name = "crib", description = "Memory for Claude Code that learns.", synopsisSubcommandLabel = "COMMAND")
    static final class Root {
        @Option(
                names = {"-h", "--help"},
                usageHelp = true,
                description = "Show this help. Each command has its own.")
        boolean help;

        @Option(
                names = {"-V", "--version"},
                versionHelp = true,
                description = "Show the version.")
        boolean version;
    }

    private Cli() {}

    public static int run(Environment environment, Terminal terminal, Servers servers, String... arguments) {
        String[] words = arguments.length == 0
                ? new String[] {"--help"}
                : arguments[0].equals("help")
                        ? new String[] {arguments.length > 1 ? arguments[1] : "-h", "--help"}
                        : arguments;
        CommandLine parser = parser(words[0], environment.clock())
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setColorScheme(CommandLine.Help.defaultColorScheme(
                        terminal.hasColour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF));
        try {
            ParseResult parsed = parser.parseArgs(words);
            if (CommandLine.printHelpIfRequested(parsed)) return 0;
            CommandLine named = parsed.asCommandLineList().getLast();
            if (!(named.getCommand() instanceof CribCommand command))
                throw new ParameterException(named, "Name a command.");
            switch (command) {
                case McpCommand _ ->
                    servers.mcp().serve(command.environment(environment), terminal.in(), terminal.out());
                case ServeCommand _ -> {
                    if (!servers.service().test(environment)) command.execute(environment, terminal);
                }
                default -> command.execute(environment, terminal);
            }
            return 0;
        } catch (ParameterException e) {
            terminal.warn("crib: " + Redactor.redact(String.valueOf(e.getMessage())));
            CommandLine.UnmatchedArgumentException.printSuggestions(e, terminal.err());
            terminal.warn("`" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help` shows the usage.");
            return 2;
        } catch (RuntimeException | StackOverflowError e) {
            terminal.warn("crib: " + Redactor.redact(CribException.describe(e)));
            if (!(e instanceof CribException))
                new Log(Crib.agents(environment).layout(environment)).failure(words[0], e);
            return 1;
        } finally {
            terminal.out().flush();
        }
    }

    /** With the one command of that name, or with all of them if there is none. */
    static CommandLine parser(String name, Clock clock) {
        var root = new CommandLine(new Root());
        root.getCommandSpec().version("crib " + Build.VERSION);
        var all = GROUPS.stream().flatMap(group -> group.commands().stream()).toList();
        var named =
                all.stream().filter(command -> command.getKey().equals(name)).toList();
        (named.isEmpty() ? all : named)
                .forEach(command ->
                        root.addSubcommand(command.getKey(), command.getValue().get()));
        root.getHelpSectionMap().put(CommandLine.Model.UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING, _ -> "");
        root.getHelpSectionMap().put(CommandLine.Model.UsageMessageSpec.SECTION_KEY_COMMAND_LIST, Cli::groupedCommands);
        root.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setPosixClusteredShortOptionsAllowed(false)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(28);
        root.registerConverter(
                Kind.class,
                word -> Kind.parse(word)
                        .orElseThrow(() -> new CommandLine.TypeConversionException(Kind.notAKind(word))));
        root.registerConverter(
                Instant.class,
                word -> Dates.parseOrAgo(word, clock.instant())
                        .orElseThrow(() -> new CommandLine.TypeConversionException("\"" + word
                                + "\" is not a date, or could be two. Write it as 2026-01-31, or as days ago: 7d.")));
        prepare(root);
        return root;
    }

    private static void prepare(CommandLine command) {
        CommandSpec spec = command.getCommandSpec();
        // Text may start with a dash, as a list or a flag under discussion does.
        if (command.getMixins().values().stream().anyMatch(TextArgument.class::isInstance))
            spec.parser().unmatchedOptionsArePositionalParams(true);
        if (spec.usageMessage().footer().length > 0) spec.usageMessage().footerHeading("%nExamples:%n");
        command.getSubcommands().values().forEach(Cli::prepare);
    }

    private static String groupedCommands(CommandLine.Help help) {
        var text = new StringBuilder();
        for (Group group : GROUPS) {
            text.append(help.ansi().string("\n@|bold " + group.heading() + "|@\n"));
            group.commands().stream()
                    .map(command -> help.subcommands().get(command.getKey()))
                    .filter(Objects::nonNull)
                    .map(CommandLine.Help::commandSpec)
                    .forEach(spec -> text.append("  %-12s%s\n"
                            .formatted(spec.name(), spec.usageMessage().description()[0])));
        }
        return text
                + "\nExamples:\n  crib save --kind decision \"Prices are stored in cents\"\n  crib search \"why cents\"\n  crib handoff \"Tax rounding is next: see cart.js\"\n";
    }

    private static Map.Entry<String, Supplier<CribCommand>> command(String name, Supplier<CribCommand> constructor) {
        return Map.entry(name, constructor);
    }
}
