package dev.crib;

import dev.crib.agent.Agents;
import dev.crib.base.system.Environment;
import dev.crib.entry.cli.Cli;
import dev.crib.entry.cli.Terminal;
import dev.crib.entry.hook.Hook;
import dev.crib.entry.mcp.StdioServer;
import dev.crib.entry.service.Service;
import io.modelcontextprotocol.spec.McpSchema;
import io.quarkus.runtime.annotations.QuarkusMain;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.io.BufferedInputStream;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.util.List;
import java.util.Optional;

/** A hook is served before anything else is loaded. Only {@code crib serve} starts Quarkus. */
@QuarkusMain
@RegisterForReflection(targets = McpSchema.class, ignoreNested = false)
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {

        Environment environment = Environment.ofProcess();
        var in = new FileInputStream(FileDescriptor.in);
        var out = new FileOutputStream(FileDescriptor.out);
        if (arguments.length > 0
                && arguments[0].equals("hook")
                && !List.of(arguments).contains("--help")) {
            Signals.surviveFailedWrites();
            Hook.run(
                    arguments.length > 1 ? environment.with(Agents.VARIABLE, arguments[1]) : environment,
                    new BufferedInputStream(in),
                    out);
            Runtime.getRuntime().halt(0);
        }
        Signals.handleAll();
        // The runtime takes this from the user database, and libraries would then reach past $HOME.
        environment.path("HOME").ifPresent(home -> System.setProperty("user.home", home.toString()));

        var terminal = new Terminal(
                new BufferedInputStream(in),
                out,
                new FileOutputStream(FileDescriptor.err),
                isInteractive(),
                environment);
        Runtime.getRuntime().halt(run(environment, terminal, arguments));
    }

    /** The command line, with the two entrances that it can start. */
    public static int run(Environment environment, Terminal terminal, String... arguments) {
        return Cli.run(environment, terminal, new Cli.Servers(Service::serve, StdioServer::serve), arguments);
    }

    private static boolean isInteractive() {
        // Whether there is a console without a terminal differs between JDK updates.
        return Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
    }
}
