package dev.crib.feature.capture;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.github.difflib.DiffUtils;
import dev.crib.agent.Action;
import dev.crib.agent.Step;
import dev.crib.base.system.Io;
import dev.crib.base.text.Failure;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds, among the edits that made a lint finding go away, the one that did it. */
final class LintFix {
    private static final int MOST_LINES = 6;
    private static final int NEARBY = 4;
    private static final Pattern SUPPRESSION = Pattern.compile(
            "(?i)^(?:let |defer func\\(\\) \\{ )?_ = (?!.*nolint)|nolint\\S*|#\\s*noqa\\S*(?: [A-Z]+\\d+)?|eslint-disable\\S*(?: [@\\w/,-]+)?|@SuppressWarnings|#!?\\[(?:allow|expect)\\(|pylint: ?disable\\S*|type: ?ignore|#\\s*nosec\\S*|@ts-\\w+|shellcheck disable\\S*|rubocop:disable \\S+|hadolint ignore\\S*|checkstyle:off|lint:ignore \\S+");
    private static final Pattern REASON = Pattern.compile("(?://|--|#|\\s-)\\s*(\\S.{10,})");
    private static final Pattern NAMED = Pattern.compile("[`'\"]([\\w.]{3,})[`'\"]");

    /** One replacement in a file. */
    private record Edit(String file, String before, String after) {}

    private LintFix() {}

    static Optional<Lesson> lesson(Failure failure, Step.Stamp stamp, String command, List<Action.Edit> edits) {
        List<Edit> inFile = edits.stream()
                .flatMap(edit -> edit
                        .before()
                        .map(before ->
                                new Edit(edit.file(), Text.clip(before, 20_000), Text.clip(edit.after(), 20_000)))
                        .stream())
                .filter(edit ->
                        ("/" + edit.file()).endsWith("/" + failure.file().replaceFirst("^(\\.\\.?/|/)+", "")))
                .toList();
        String anchor = !failure.culprit().isEmpty()
                ? failure.culprit()
                : NAMED.matcher(failure.line())
                        .results()
                        .map(name -> name.group(1))
                        .findFirst()
                        .orElse("");
        List<Edit> anchored = inFile.stream()
                .filter(edit -> !anchor.isEmpty()
                        && edit.before().lines().anyMatch(line -> isReported(line.strip(), failure, anchor)))
                .toList();
        boolean onlyOne = failure.culprit().isEmpty() && inFile.size() == 1;
        return (onlyOne ? inFile : anchored)
                .stream()
                        .flatMap(edit -> remedy(failure, stamp, command, edit, anchor).stream())
                        .max(comparing(Lesson::fixed));
    }

    private static Optional<Lesson> remedy(
            Failure failure, Step.Stamp stamp, String command, Edit edit, String anchor) {
        List<String> before =
                Redactor.redact(edit.before()).lines().map(String::strip).toList();
        List<String> after =
                Redactor.redact(edit.after()).lines().map(String::strip).toList();
        int line = IntStream.range(0, before.size())
                .filter(i -> isReported(before.get(i), failure, anchor))
                .findFirst()
                .orElse(-1);
        var changes = DiffUtils.diff(before, after).getDeltas();
        // The change must touch the reported line. Those that follow within a few lines belong to it.
        var near = changes.stream()
                .filter(delta -> delta.getSource().last() >= line - 1
                        && (line < 0 || delta.getSource().getPosition() <= line + NEARBY))
                .toList();
        if (near.isEmpty() || (line >= 0 && near.getFirst().getSource().getPosition() > line + 1))
            return Optional.empty();
        List<String> removed = near.stream()
                .flatMap(delta -> delta.getSource().getLines().stream())
                .toList();
        List<String> added = near.stream()
                .flatMap(delta -> delta.getTarget().getLines().stream())
                .toList();
        boolean wasSilenced =
                removed.stream().anyMatch(old -> SUPPRESSION.matcher(old).find());
        Optional<String> silencer =
                added.stream().filter(text -> SUPPRESSION.matcher(text).find()).findFirst();
        if (silencer.isPresent())
            return reason(silencer.get())
                    .filter(_ -> !wasSilenced)
                    .map(reason -> new Lesson(
                            failure,
                            stamp,
                            command,
                            "No fix is on record. The code was kept on purpose, for this reason: " + reason,
                            false));
        boolean changesCode = added.stream()
                .anyMatch(text -> !text.isBlank() && !text.matches("(//|#|\\*|/\\*).*") && !removed.contains(text));
        if (!changesCode && !wasSilenced) return Optional.empty();
        String diff =
                Stream.concat(excerpt("- ", removed), excerpt("+ ", added)).collect(joining("\n"));
        return Optional.of(new Lesson(
                failure,
                stamp,
                command,
                "This edit to " + Io.name(Path.of(edit.file())) + " cleared it:\n\n" + Lesson.fenced("diff", diff),
                true));
    }

    /** A printed source line must be the whole line, or hold a good part that the edit replaced. */
    private static boolean isReported(String line, Failure failure, String anchor) {
        if (failure.culprit().isEmpty()) return line.contains(anchor);
        return line.equals(anchor) || (line.length() * 2 > anchor.length() && anchor.contains(line));
    }

    private static Optional<String> reason(String line) {
        Matcher directive = SUPPRESSION.matcher(line);
        Matcher reason = REASON.matcher(directive.find() ? line.substring(directive.end()) : "");
        return reason.find() ? Optional.of(Text.line(reason.group(1), 200)) : Optional.empty();
    }

    private static Stream<String> excerpt(String sign, List<String> lines) {
        List<String> filled = lines.stream().filter(line -> !line.isBlank()).toList();
        return Stream.concat(
                filled.stream().limit(MOST_LINES).map(line -> sign + Text.clip(line, 200)),
                Stream.of(sign + "…").filter(_ -> filled.size() > MOST_LINES));
    }
}
