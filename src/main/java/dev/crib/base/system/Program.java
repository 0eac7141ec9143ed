package dev.crib.base.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs another program, with a time limit. */
public final class Program {
    private static final int MOST_OUTPUT = 16 << 20;

    /** {@code output} is cut at 16 MB. */
    public record Result(boolean succeeded, boolean timedOut, String output, String errors) {
        static Result failure(String cause) {
            return new Result(false, false, "", cause);
        }
    }

    private Program() {}

    /** It is looked up on the PATH among {@code variables}, which are all that it gets. */
    public static Result run(Map<String, String> variables, Path folder, Duration patience, List<String> command) {
        return run(variables, folder, patience, command, "");
    }

    public static Result run(
            Map<String, String> variables, Path folder, Duration patience, List<String> command, String input) {
        String name = command.getFirst();
        String path = variables.getOrDefault("PATH", "/usr/bin:/bin");
        Optional<Path> program = Stream.of(path.split(File.pathSeparator))
                .map(entry -> Path.of(entry, name))
                .filter(file -> file.isAbsolute() && Files.isExecutable(file))
                .findFirst();
        if (program.isEmpty()) return Result.failure(name + " is not installed");
        var builder = new ProcessBuilder(new ArrayList<>(command)).directory(folder.toFile());
        builder.command().set(0, program.get().toString());
        builder.environment().clear();
        builder.environment().putAll(variables);
        try {
            Process process = builder.start();
            write(process.getOutputStream(), input);
            var output = read(process.getInputStream());
            var errors = read(process.getErrorStream());
            // A child of its own, such as a shared SSH connection or a browser, may keep the streams open.
            if (process.waitFor(patience))
                return new Result(process.exitValue() == 0, false, await(output, 2), await(errors, 1));
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
            return new Result(false, true, "", name + " timed out after " + patience.toSeconds() + " seconds");
        } catch (IOException e) {
            return Result.failure(name + " could not be run: " + e.getMessage());
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return Result.failure(name + " was interrupted");
        }
    }

    private static void write(OutputStream stream, String input) throws IOException {
        if (input.isEmpty()) stream.close();
        else
            Thread.ofPlatform().daemon().start(() -> {
                try (stream) {
                    stream.write(input.getBytes(UTF_8));
                } catch (IOException _) {
                    // It has stopped reading, and its exit code says whether that is a failure.
                }
            });
    }

    private static CompletableFuture<String> read(InputStream stream) {
        var text = new CompletableFuture<String>();
        Thread.ofPlatform().daemon().start(() -> {
            try (stream) {
                text.complete(new String(stream.readNBytes(MOST_OUTPUT), UTF_8));
            } catch (IOException _) {
                text.complete("");
            }
        });
        return text;
    }

    private static String await(CompletableFuture<String> text, int seconds) {
        return text.completeOnTimeout("", seconds, TimeUnit.SECONDS).join();
    }
}
