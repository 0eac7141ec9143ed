package dev.crib.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.Main;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.entry.cli.Terminal;
import dev.crib.entry.hook.Hook;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;

/** A throwaway home with an emptied environment and one git project. */
public final class Home implements AutoCloseable {
    public static final String BINARY = System.getProperty("crib.binary", "");

    /** An earlier release's program, or "". */
    public static final String PREVIOUS = System.getProperty("crib.previous", "");

    /** Whether the JVM's hooks start a service, as the program's always do. */
    public static final boolean WITH_SERVICE = Boolean.getBoolean("crib.service");

    public final Path root;
    public final Path folder;
    public final Map<String, String> variables = new ConcurrentHashMap<>();
    private final Path project;
    private final ServiceInJvm service = new ServiceInJvm();
    private Clock clock = Clock.systemUTC();
    private String program = BINARY;
    private final List<String> expectedFaults = new ArrayList<>();

    private Home(Path root, String name) {
        this.root = root;
        folder = root.resolve(name);
        variables.putAll(Map.of("HOME", folder.toString(), "PATH", "/usr/bin:/bin"));
        if (BINARY.isEmpty())
            variables.put("CRIB_LAUNCHER", write(root.resolve("bin/crib"), "").toString());
        root.resolve("bin/crib").toFile().setExecutable(true);
        write(
                folder.resolve(".gitconfig"),
                "[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n");
        Disk.createFolder(claude());
        project = repository("shop", "https://example.invalid/team/shop.git");
    }

    public static Home create(String name) {
        return new Home(Io.real(Io.get(() -> Files.createTempDirectory("home"))), name);
    }

    public static Path write(Path file, String text) {
        Disk.createFolder(file.getParent());
        return Io.get(() -> Files.writeString(file, text));
    }

    public Path project() {
        return project;
    }

    public Path claude() {
        return folder.resolve(".claude");
    }

    public Path store() {
        return claude().resolve("crib");
    }

    public String program() {
        return BINARY.isEmpty()
                ? variables.get("CRIB_LAUNCHER")
                : Io.real(Path.of(BINARY)).toString();
    }

    /** With one commit of its own; {@code remote} may be "". */
    public Path repository(String path, String remote) {
        Path repository = folder.resolve(path);
        Disk.createFolder(repository);
        git(repository, "init", "-q");
        if (!remote.isEmpty()) git(repository, "remote", "add", "origin", remote);
        git(repository, "commit", "-q", "--allow-empty", "-m", "Start " + path + " " + UUID.randomUUID());
        return repository;
    }

    public String git(Path in, String... arguments) {
        return execute(
                        in,
                        Map.of(),
                        "",
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .succeeded()
                .out()
                .strip();
    }

    /** Runs in the project, and must succeed. */
    public Run crib(String... arguments) {
        return attempt(arguments).succeeded();
    }

    public Run attempt(String... arguments) {
        return run(project, Map.of(), "", arguments);
    }

    public JsonNode json(String command, String... arguments) {
        return jsonIn(project, command, arguments);
    }

    public JsonNode jsonIn(Path in, String command, String... arguments) {
        return run(
                        in,
                        Map.of(),
                        "",
                        Stream.concat(Stream.of(command, "--json"), Stream.of(arguments))
                                .toArray(String[]::new))
                .json();
    }

    public Run run(Path in, Map<String, String> extra, String input, String... arguments) {
        if (!program.isEmpty())
            return execute(
                    in,
                    extra,
                    input,
                    Stream.concat(Stream.of(program), Stream.of(arguments)).toList());
        // There is no program that a hook could start.
        Environment environment = new Environment(merged(extra), in, clock).with("CRIB_SERVICE", "off");
        var stdin = new ByteArrayInputStream(input.getBytes(UTF_8));
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int exit = 0;
        if (List.of(arguments).equals(List.of("hook"))) {
            Hook.run(environment, stdin, out);
            service.awaitHooks();
            if (WITH_SERVICE && wantsService(extra)) service.start(new Environment(variables, root, clock));
        } else {
            exit = Main.run(environment, new Terminal(stdin, out, err, false, environment), arguments);
            if (String.join(" ", arguments).matches("service stop|uninstall|config set service off")) service.stop();
        }
        return new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    private boolean wantsService(Map<String, String> extra) {
        return !"off".equals(merged(extra).get("CRIB_SERVICE"))
                && !Io.text(store().resolve("config.yaml")).contains("service:")
                && Io.text(store().resolve("memory/format")).equals("1\n");
    }

    /** Runs another build from now on, or with "" the one under test. */
    public void use(String binary) {
        stopService();
        program = binary.isEmpty() ? BINARY : binary;
    }

    /** Only the JVM's clock can be moved. */
    public void passTime(Duration time) {
        assumeTrue(BINARY.isEmpty());
        service.stop();
        clock = Clock.offset(clock, time);
    }

    private void stopService() {
        run(root, Map.of(), "", "service", "stop");
    }

    public ProcessBuilder process(Path in, Map<String, String> extra, List<String> command) {
        var builder = new ProcessBuilder(command).directory(in.toFile());
        builder.environment().clear();
        builder.environment().putAll(merged(extra));
        return builder;
    }

    public Run execute(Path in, Map<String, String> extra, String input, List<String> command) {
        return Io.get(() -> {
            Path streams = Files.createTempDirectory(root, "run");
            Process process = process(in, extra, command)
                    .redirectInput(write(streams.resolve("in"), input).toFile())
                    .redirectOutput(streams.resolve("out").toFile())
                    .redirectError(streams.resolve("err").toFile())
                    .start();
            try {
                process.onExit().orTimeout(3, TimeUnit.MINUTES).join();
                return new Run(process.exitValue(), Io.text(streams.resolve("out")), Io.text(streams.resolve("err")));
            } finally {
                process.destroyForcibly();
                Disk.SCRATCH.delete(streams);
            }
        });
    }

    /**
     * Runs the program and kills it, unless it has ended first. Says whether it ended well. Half the kills come after a
     * random time. The rest come at one of the renames by which files change, since a timer seldom falls between two.
     */
    public boolean kill(Random random, String... arguments) {
        long nanos = 3_000_000L + random.nextInt(1 + random.nextInt(80_000_000));
        String injection = "inject=/^rename:signal=KILL:when=" + (1 + random.nextInt(1 + random.nextInt(10)));
        boolean timed = random.nextBoolean() || !OS.LINUX.isCurrentOs();
        Stream<String> program =
                timed ? Stream.of(BINARY) : Stream.of("strace", "-e", "trace=/^rename", "-e", injection, BINARY);
        Process process = Io.get(() -> process(
                        project,
                        Map.of(),
                        Stream.concat(program, Stream.of(arguments)).toList())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start());
        process.onExit()
                .completeOnTimeout(process, timed ? nanos : TimeUnit.MINUTES.toNanos(1), TimeUnit.NANOSECONDS)
                .join();
        process.destroyForcibly().onExit().join();
        // A git that it started may still be running, and must not be mistaken for the next step.
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .until(() -> ProcessHandle.allProcesses()
                        .noneMatch(
                                other -> other.info().commandLine().orElse("").contains("--git-dir=" + store())));
        return process.exitValue() == 0;
    }

    /** A session that has not started yet. */
    public Session session(Path in) {
        return new Session(this, in, UUID.randomUUID().toString());
    }

    public Session started(Path in) {
        Session session = session(in);
        session.start();
        return session;
    }

    /** A whole conversation of one turn. */
    public Session converse(Path in, String prompt, String reply) {
        return started(in).turn(prompt, reply).end();
    }

    /** Returns once the service, if there is one, has dealt with every change so far. */
    public void settle() {
        crib("list", "--limit", "1");
    }

    /** The bytes of every file below a folder, by relative path. */
    public static Map<String, String> snapshot(Path top) {
        return Io.get(() -> {
            var files = new TreeMap<String, String>();
            Files.walkFileTree(top, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    Io.bytes(file)
                            .ifPresent(bytes -> files.put(
                                    top.relativize(file).toString(), new String(bytes, StandardCharsets.ISO_8859_1)));
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException e) {
                    return FileVisitResult.CONTINUE;
                }
            });
            return files;
        });
    }

    /** The store's files that hold a text, the index and log among them. */
    public List<String> filesHolding(String text) {
        settle();
        return snapshot(store()).entrySet().stream()
                .filter(file -> (file.getKey() + file.getValue())
                        .toLowerCase(Locale.ROOT)
                        .contains(text.toLowerCase(Locale.ROOT)))
                .map(Map.Entry::getKey)
                .toList();
    }

    private Map<String, String> merged(Map<String, String> extra) {
        var all = new HashMap<>(variables);
        all.putAll(extra);
        return all;
    }

    @Override
    public void close() {
        stopService();
        List<String> faults = Io.text(store().resolve("state/crib.log"))
                .lines()
                .filter(line -> line.matches("\\S+ .{1,200}? failed: .*")
                        && expectedFaults.stream().noneMatch(line::contains))
                .toList();
        String log = faults.isEmpty() ? "" : Io.text(store().resolve("state/crib.log"));
        // A git that the service started may write a last file.
        await().pollDelay(Duration.ZERO)
                .ignoreException(UncheckedIOException.class)
                .untilAsserted(() -> Disk.SCRATCH.delete(root));
        // A hook that crashes is as silent as one with nothing to say.
        assertThat(faults).as("faults in the log:%n%s", log).isEmpty();
    }

    /** Lets the log hold failures that say this. Any other fails the test. */
    public void expectFault(String words) {
        expectedFaults.add(words);
    }
}
