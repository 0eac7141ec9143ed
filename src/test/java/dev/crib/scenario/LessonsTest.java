package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.base.text.Body;
import dev.crib.base.text.Json;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class LessonsTest extends Scenario {
    private String hint(Session session, String command, String output) {
        home.settle();
        return session.hook(
                        "PostToolUse",
                        Session.tool("Bash", Json.object().put("command", command))
                                .set("tool_response", Json.object().put("stdout", output)))
                .context();
    }

    private Session working() {
        return home.started(shop).typed("Get on with it");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '~',
            value = {
                "npm run tests#npm error Missing script: \"tests\"#npm run test",
                "npm install#npm ERR! code ERESOLVE#npm install --legacy-peer-deps",
                "python manage.py check#bash: line 1: python: command not found#python3 manage.py check",
                "pytest -q --cov-all#pytest: error: unrecognized arguments: --cov-all#pytest -q",
                "cargo test --all-feature#error: unexpected argument '--all-feature' found#cargo test --all-features",
                "mvn -q verify#[ERROR] Fatal error compiling: error: release version 25 not supported#JAVA_HOME=/opt/jdk mvn -q verify",
                "go vet ./e2e/...#package x/e2e: build constraints exclude all Go files in /w/e2e#go vet -tags=e2e ./e2e/...",
                "git show HEAD --no-stat#fatal: unrecognized argument: --no-stat#git show HEAD",
                "docker run -it app check#the input device is not a TTY#docker run app check"
            })
    void aChangedCommandIsToldWhenItsErrorComesBackEvenBehindAPipe(String wrong, String error, String right) {
        working()
                .ran(wrong + " 2>&1 | tail -5", error)
                .ran("ls", "a")
                .ran(right, "fine")
                .end();
        Session next = home.started(shop);
        assertThat(hint(next, wrong + " 2>&1 | head", error)).contains("This worked instead", right);
        assertThat(hint(next, right, "fine")
                        + hint(next, "cat build.log", error)
                        + hint(next, "grep -r error docs", error))
                .isEmpty();
    }

    @Test
    void aStepThatMakesTheSameCommandWorkIsTheFix() {
        String error =
                "Traceback (most recent call last):\n  File \"app.py\", line 1\nModuleNotFoundError: No module named 'yaml'";
        working()
                .failed("python3 app.py", error)
                .ran("pip install pyyaml", "Installed")
                .ran("python3 app.py", "Hello")
                .end();
        home.settle();
        assertThat(home.started(shop)
                        .hook(
                                "PostToolUseFailure",
                                Session.tool("Bash", Json.object().put("command", "python3 other.py"))
                                        .put("error", "Exit code 1\n" + error))
                        .context())
                .contains("pip install pyyaml");
    }

    static Stream<Arguments> linters() {
        return Stream.of(
                Arguments.of(
                        "golangci-lint run",
                        "a.go",
                        "a.go:3:2: error returned from external package is unwrapped (wrapcheck)\n\treturn err\n\t^",
                        "return err",
                        "return wrap(err)"),
                Arguments.of(
                        "npm run lint",
                        "src/a.js",
                        "\nsrc/a.js\n  3:9  error  Expected '===' and instead saw '=='  eqeqeq\n",
                        "if (a == b)",
                        "if (a === b)"),
                Arguments.of(
                        "ruff check .",
                        "a.py",
                        "E722 Do not use bare `except`\n --> a.py:3:1\n  |\n3 | except:\n  | ^^^^^^\n",
                        "except:",
                        "except OSError:"),
                Arguments.of("flake8", "a.py", "./a.py:3:1: E711 comparison to None", "x == None", "x is None"),
                Arguments.of(
                        "cargo clippy",
                        "src/a.rs",
                        "error: length comparison to zero\n --> src/a.rs:3:8\n  |\n3 |     if v.len() == 0 {\n  |        ^^^^^^^^^^^^\n  = note: `-D clippy::len-zero` implied\n",
                        "if v.len() == 0 {",
                        "if v.is_empty() {"),
                Arguments.of(
                        "mvn verify",
                        "src/A.java",
                        "[ERROR] src/A.java:[3,5] [ReferenceEquality] Comparison using reference equality",
                        "a == b",
                        "a.equals(b)"));
    }

    @ParameterizedTest
    @MethodSource("linters")
    void theEditToTheReportedLineIsTheFixEvenATurnLater(
            String check, String file, String output, String before, String after) {
        Session session = working().failed(check, output).said("It fails.").stop();
        home.settle();
        session.typed("Fix it")
                .edited("README.md", "a", "decoy")
                .edited(file, before, after)
                .ran(check, "clean")
                .end();
        assertThat(hint(home.started(shop), check + " | tail", output))
                .contains("+ " + after)
                .doesNotContain("decoy");
    }

    @Test
    void noiseAndSuppressionsAreNotLessons() {
        working()
                .failed("go test ./...", "--- FAIL: TestA\n    a_test.go:3: unknown flag: --x")
                .edited("a.go", "x", "y")
                .ran("go test ./...", "ok")
                .failed("go build ./...", "./a.go:3:2: undefined: x")
                .edited("a.go", "x()", "y()")
                .ran("go build ./...", "")
                .called("Edit", Json.object().put("file_path", "a.go"), "String to replace not found in file.", true)
                .failed("flake8", "a.py:3:1: E501 line too long")
                .edited("a.py", "long()", "long()  # noqa: E501")
                .ran("flake8", "")
                .failed("tool --x", "unknown flag: --x")
                .ran("tool --help", "Usage")
                .end();
        assertThat(listed("--kind", "lesson")).isEmpty();
    }

    @Test
    void aReasonedSuppressionIsNoFixAndGivesWayToOne() {
        String output = "a.go:3:2: error is not nil but it returns nil (nilerr)\n\treturn nil\n\t^";
        working()
                .failed("make lint", output)
                .edited("a.go", "return nil", "return nil //nolint:nilerr // a missing file is expected")
                .ran("make lint", "0 issues")
                .end();
        assertThat(hint(home.started(shop), "make lint", output))
                .contains("No fix is on record", "a missing file is expected")
                .doesNotContain("nolint");
        working()
                .failed("make lint", output)
                .edited("a.go", "return nil", "return err")
                .ran("make lint", "0 issues")
                .end();
        assertThat(hint(home.started(shop), "make lint", output))
                .contains("+ return err")
                .doesNotContain("No fix");
    }

    @Test
    void oneNoteASignatureCountsOnceAndReachesTheBriefingOnlyWhenItKeepsRecurring() {
        for (int day = 3; day > 0; day--) {
            assertThat(crib("brief").out()).doesNotContain("keep coming back");
            home.session(shop)
                    .at(Instant.now().minus(Duration.ofDays(day)))
                    .typed("Show it")
                    .failed("git show a" + day + " --no-stat", "fatal: unrecognized argument: --no-stat")
                    .ran("git show a" + day, "commit");
            crib("backfill");
            crib("backfill");
        }
        String id = listed("--kind", "lesson").getFirst().path("id").asText();
        assertThat(listed("--kind", "lesson")).hasSize(1);
        assertThat(home.json("show", id).path("seen").asInt()).isEqualTo(3);
        assertThat(crib("brief").out()).contains("keep coming back", "--no-stat");
        crib("forget", id);
        working()
                .failed("git show b --no-stat", "fatal: unrecognized argument: --no-stat")
                .ran("git show b", "commit")
                .end();
        assertThat(listed("--kind", "lesson")).isEmpty();
    }

    @Test
    void whatFollowsAHintFeedsItsConfidence() {
        String error = "fatal: unrecognized argument: --no-stat";
        DoubleSupplier confidence =
                () -> listed("--kind", "lesson").getFirst().path("confidence").asDouble();
        working().failed("git show --no-stat", error).ran("git show", "commit").end();
        double learned = confidence.getAsDouble();
        Session helped = working();
        hint(helped, "git show --no-stat", error);
        helped.failed("git show --no-stat", error).ran("git show", "commit").end();
        double raised = confidence.getAsDouble();
        Session stuck = working();
        hint(stuck, "git show --no-stat", error);
        stuck.failed("git show --no-stat", error)
                .failed("git show HEAD --no-stat", error)
                .end();
        assertThat(raised).isGreaterThan(learned + 0.1).isGreaterThan(confidence.getAsDouble() + 0.1);
    }

    @Test
    void aLessonSavedByHandFiresOnItsCommandOnly() {
        home.run(
                        shop,
                        Map.of(),
                        "Problem: tsc litters src\nFix: Pass --noEmit\nTrigger: tsc without --noEmit\nTrigger: ECONNRESET",
                        "learn",
                        "-")
                .succeeded();
        Session session = home.started(shop);
        assertThat(Stream.of("tsc --noEmit", "echo tsc", "ls", "tsconfig-check"))
                .allSatisfy(command ->
                        assertThat(session.beforeCommand(command).out()).isEmpty());
        assertThat(session.beforeCommand("cd web && npx tsc -p .").context()).contains("Pass --noEmit");
        assertThat(hint(session, "npm ci", "npm error ECONNRESET")).contains("Pass --noEmit");
    }

    @Test
    void retriesAndBackAndForthEditsArePitfalls() {
        Session session = working();
        IntStream.range(0, 5).forEach(i -> session.ran("go test ./... | tail -" + i, "--- FAIL: TestA"));
        session.edited("a.go", "x", "y").edited("a.go", "y", "x").end();
        assertThat(new Body(session.shown().path("body").asText()).items("Pitfalls"))
                .containsExactly("`go test` failed 5 times in a row", "Edits to a.go went back and forth");
    }
}
