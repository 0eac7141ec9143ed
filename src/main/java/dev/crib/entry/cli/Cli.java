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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.TypeConversionException;

/** Parses a command line and runs it. Only the command that is named is set up, which halves the start-up time. */
public final class Cli {
    /** The entrances that a command can start. {@code service} is false at once if the store has one already. */
    public record Servers(Predicate<Environment> service, Mcp mcp) {}

    /** Serves until its input ends. */
    public interface Mcp {
        void serve(Environment environment, InputStream in, PrintWriter out);
    }

    private record Group(String heading, Map<String, Supplier<CribCommand>> commands) {
        Group(String heading) {
            this(heading, new LinkedHashMap<>());
        }

        Group with(String name, Supplier<CribCommand> command) {
            commands.put(name, command);
            return this;
        }
    }

    private static final List<Group> GROUPS = List.of(
            new Group("Every day")
                    .with("save", SaveCommand::new)
                    .with("search", SearchCommand::new)
                    .with("show", ShowCommand::new)
                    .with("list", ListCommand::new)
                    .with("brief", BriefCommand::new)
                    .with("todo", TodoCommand::new)
                    .with("handoff", HandoffCommand::new)
                    .with("status", StatusCommand::new)
                    .with("view", ViewCommand::new),
            new Group("A note's life")
                    .with("reinforce", FeedbackCommand.Reinforce::new)
                    .with("weaken", FeedbackCommand.Weaken::new)
                    .with("forget", ForgetCommand::new)
                    .with("restore", RestoreCommand::new)
                    .with("promote", PromoteCommand::new),
            new Group("Learning")
                    .with("learn", LearnCommand::new)
                    .with("rules", RulesCommand::new)
                    .with("reflect", ReflectCommand::new)
                    .with("diary", DiaryCommand::new),
            new Group("The project")
                    .with("project", ProjectCommand::new)
                    .with("state", StateCommand::new)
                    .with("rebuild", RebuildCommand::new)
                    .with("report", ReportCommand::new)
                    .with("export", ExportCommand::new),
            new Group("Upkeep")
                    .with("check", CheckCommand::new)
                    .with("tidy", TidyCommand::new)
                    .with("stats", StatsCommand::new)
                    .with("backfill", BackfillCommand::new)
                    .with("import", ImportCommand::new)
                    .with("pause", PauseCommand.Pause::new)
                    .with("resume", PauseCommand.Resume::new),
            new Group("Machines")
                    .with("sync", SyncCommand::new)
                    .with("backup", BackupCommand::new)
                    .with("recover", RecoverCommand::new),
            new Group("Set-up")
                    .with("install", InstallCommand::new)
                    .with("uninstall", UninstallCommand::new)
                    .with("config", ConfigCommand::new)
                    .with("service", ServiceCommand::new)
                    .with("serve", ServeCommand::new)
                    .with("hook", HookCommand::new)
                    .with("mcp", McpCommand::new)
                    .with("statusline", StatuslineCommand::new)
                    .with("completion", CompletionCommand::new)
                    .with("plugin", PluginCommand::new));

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
        String[] words = arguments.length == 0 ? new String[] {"--help"} : arguments;
        if (words[0].equals("help")) words = new String[] {words.length > 1 ? words[1] : "-h", "--help"};
        CommandLine parser =
                parser(words[0], environment.clock()).setOut(terminal.out).setErr(terminal.err);
        parser.setColorScheme(Help.defaultColorScheme(terminal.colour ? Help.Ansi.ON : Help.Ansi.OFF));
        try {
            ParseResult parsed = parser.parseArgs(words);
            if (CommandLine.printHelpIfRequested(parsed)) return 0;
            CommandLine named = parsed.asCommandLineList().getLast();
            if (!(named.getCommand() instanceof CribCommand command))
                throw new ParameterException(named, "Name a command.");
            switch (command) {
                case McpCommand _ -> servers.mcp().serve(command.environment(environment), terminal.in, terminal.out);
                case ServeCommand _ -> {
                    if (!servers.service().test(environment)) command.execute(environment, terminal);
                }
                default -> command.execute(environment, terminal);
            }
            return 0;
        } catch (ParameterException e) {
            terminal.warn("crib: " + Redactor.redact(String.valueOf(e.getMessage())));
            CommandLine.UnmatchedArgumentException.printSuggestions(e, terminal.err);
            terminal.warn("`" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help` shows the usage.");
            return 2;
        } catch (RuntimeException | StackOverflowError e) {
            terminal.warn("crib: " + Redactor.redact(CribException.describe(e)));
            if (!(e instanceof CribException))
                new Log(Crib.agents(environment).layout(environment)).failure(words[0], e);
            return 1;
        } finally {
            terminal.out.flush();
        }
    }

    /** With the one command of that name, or with all of them if there is none. */
    static CommandLine parser(String name, Clock clock) {
        var root = new CommandLine(new Root());
        root.getCommandSpec().version("crib " + Build.VERSION);
        var all = new LinkedHashMap<String, Supplier<CribCommand>>();
        GROUPS.forEach(group -> all.putAll(group.commands()));
        if (all.containsKey(name)) all.keySet().retainAll(Set.of(name));
        all.forEach((word, command) -> root.addSubcommand(word, command.get()));
        root.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING, _ -> "");
        root.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, Cli::groupedCommands);
        root.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setPosixClusteredShortOptionsAllowed(false)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(28);
        root.registerConverter(Kind.class, Cli::kind).registerConverter(Instant.class, word -> date(word, clock));
        prepare(root);
        return root;
    }

    private static Kind kind(String word) {
        return Kind.parse(word).orElseThrow(() -> new TypeConversionException(Kind.notAKind(word)));
    }

    private static Instant date(String word, Clock clock) {
        String complaint =
                "\"" + word + "\" is not a date, or could be two. Write it as 2026-01-31, or as days ago: 7d.";
        return Dates.parseOrAgo(word, clock.instant()).orElseThrow(() -> new TypeConversionException(complaint));
    }

    /** A command's description and footer may be text blocks. The footer's lines are its examples. */
    private static void prepare(CommandLine command) {
        CommandSpec spec = command.getCommandSpec();
        if (command.getCommand() instanceof CribCommand own) own.addSharedOptions();
        // Text may start with a dash, as a list or a flag under discussion does.
        if (command.getMixins().values().stream().anyMatch(TextArgument.class::isInstance))
            spec.parser().unmatchedOptionsArePositionalParams(true);
        UsageMessageSpec usage = spec.usageMessage();
        usage.description(String.join("\n", usage.description()).split("\n"));
        String examples = String.join("\n", usage.footer()).indent(2);
        if (!examples.isEmpty()) usage.footerHeading("%nExamples:%n").footer(examples.split("\n"));
        command.getSubcommands().values().forEach(Cli::prepare);
    }

    private static String groupedCommands(Help help) {
        var text = new StringBuilder();
        for (Group group : GROUPS) {
            text.append(help.ansi().string("\n@|bold " + group.heading() + "|@\n"));
            for (String name : group.commands().keySet()) {
                Help command = help.subcommands().get(name);
                if (command == null) continue;
                String summary = command.commandSpec().usageMessage().description()[0];
                text.append("  %-12s%s\n".formatted(name, summary));
            }
        }
        return text
                + "\nExamples:\n  crib save --kind decision \"Prices are stored in cents\"\n  crib search \"why cents\"\n  crib handoff \"Tax rounding is next: see cart.js\"\n";
    }
}
