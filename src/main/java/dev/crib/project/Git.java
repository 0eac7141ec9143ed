package dev.crib.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crib.config.Environment;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the user's own {@code git}, with no prompt, no optional lock and a time limit. */
public record Git(Environment environment, Path folder, Duration patience) {
    private static final int MOST_OUTPUT = 16 << 20;

    /** {@code output} is cut at 16 MB. */
    public record Result(boolean succeeded, String output, String errors) {}

    public Result run(String... arguments) {
        var builder = new ProcessBuilder(Stream.concat(
                                Stream.of("git", "-c", "core.fsmonitor=false", "-c", "core.quotePath=false"),
                                Stream.of(arguments))
                        .toList())
                .directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment.variables());
        // Inside a git hook these would point at another repository.
        builder.environment()
                .keySet()
                .removeAll(Set.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"));
        builder.environment()
                .putAll(Map.of(
                        "GIT_TERMINAL_PROMPT",
                        "0",
                        "GIT_OPTIONAL_LOCKS",
                        "0",
                        "GCM_INTERACTIVE",
                        "never",
                        "SSH_ASKPASS_REQUIRE",
                        "force",
                        "SSH_ASKPASS",
                        "false",
                        "GIT_ASKPASS",
                        "",
                        "LC_ALL",
                        "C"));
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            CompletableFuture<String> output = read(process.getInputStream());
            CompletableFuture<String> errors = read(process.getErrorStream());
            if (process.waitFor(patience))
                return new Result(
                        process.exitValue() == 0,
                        output.join(),
                        errors.completeOnTimeout("", 1, TimeUnit.SECONDS).join());
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
            return new Result(false, "", "git timed out after " + patience.toSeconds() + " seconds");
        } catch (IOException e) {
            return new Result(false, "", "git could not be run: " + e.getMessage());
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return new Result(false, "", "git was interrupted");
        }
    }

    /** The output's single value, or "" on failure. */
    public String value(String... arguments) {
        Result result = run(arguments);
        return result.succeeded() ? result.output().strip() : "";
    }

    private static CompletableFuture<String> read(InputStream stream) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (stream) {
                        return new String(stream.readNBytes(MOST_OUTPUT), UTF_8);
                    } catch (IOException _) {
                        return "";
                    }
                },
                task -> Thread.ofPlatform().daemon().start(task));
    }
}
