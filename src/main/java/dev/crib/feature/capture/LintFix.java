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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds, among the edits that made a lint finding go away, the one that did it. */
record LintFix(Failure failure, Step.Stamp stamp, String command) {
    private static final int MOST_LINES = 6;
    private static final int NEARBY = 4;
    private static final int LONGEST = 20_000;
    private static final Pattern SUPPRESSION = Pattern.compile(
            "(?i)^(?:let |defer func\\(\\) \\{ )?_ = (?!.*nolint)|nolint\\S*|#\\s*noqa\\S*(?: [A-Z]+\\d+)?|eslint-disable\\S*(?: [@\\w/,-]+)?|@SuppressWarnings|#!?\\[(?:allow|expect)\\(|pylint: ?disable\\S*|type: ?ignore|#\\s*nosec\\S*|@ts-\\w+|shellcheck disable\\S*|rubocop:disable \\S+|hadolint ignore\\S*|checkstyle:off|lint:ignore \\S+");
    private static final Pattern REASON = Pattern.compile("(?://|--|#|\\s-)\\s*(\\S.{10,})");
    private static final Pattern NAMED = Pattern.compile("[`'\"]([\\w.]{3,})[`'\"]");

    Optional<Lesson> among(List<Action.Edit> edits) {
        String file = "/" + failure.file().replaceFirst("^(\\.\\.?/|/)+", "");
        List<Action.Edit> inFile = edits.stream()
                .filter(edit -> edit.before().isPresent() && ("/" + edit.file()).endsWith(file))
                .toList();
        Matcher named = NAMED.matcher(failure.line());
        String anchor = failure.culprit().isEmpty() && named.find() ? named.group(1) : failure.culprit();
        boolean onlyOne = failure.culprit().isEmpty() && inFile.size() == 1;
        return inFile.stream()
                .filter(edit -> onlyOne || (!anchor.isEmpty() && holds(edit, anchor)))
                .flatMap(edit -> remedy(edit, anchor).stream())
                .max(comparing(Lesson::fixed));
    }

    private boolean holds(Action.Edit edit, String anchor) {
        return Text.clip(edit.before().orElseThrow(), LONGEST)
                .lines()
                .anyMatch(line -> isReported(line.strip(), anchor));
    }

    private static List<String> lines(String text) {
        return Redactor.redact(Text.clip(text, LONGEST))
                .lines()
                .map(String::strip)
                .toList();
    }

    private Optional<Lesson> remedy(Action.Edit edit, String anchor) {
        List<String> before = lines(edit.before().orElseThrow());
        int line = IntStream.range(0, before.size())
                .filter(i -> isReported(before.get(i), anchor))
                .findFirst()
                .orElse(-1);
        // The change must touch the reported line. Those that follow within a few lines belong to it.
        var near = DiffUtils.diff(before, lines(edit.after())).getDeltas().stream()
                .filter(delta -> delta.getSource().last() >= line - 1
                        && (line < 0 || delta.getSource().getPosition() <= line + NEARBY))
                .toList();
        if (near.isEmpty() || (line >= 0 && near.getFirst().getSource().getPosition() > line + 1))
            return Optional.empty();
        var removed = new ArrayList<String>();
        var added = new ArrayList<String>();
        near.forEach(delta -> removed.addAll(delta.getSource().getLines()));
        near.forEach(delta -> added.addAll(delta.getTarget().getLines()));
        boolean wasSilenced = removed.stream().anyMatch(SUPPRESSION.asPredicate());
        Optional<String> silencer =
                added.stream().filter(SUPPRESSION.asPredicate()).findFirst();
        if (silencer.isPresent())
            return reason(silencer.get())
                    .filter(_ -> !wasSilenced)
                    .map(reason -> "No fix is on record. The code was kept on purpose, for this reason: " + reason)
                    .map(remedy -> new Lesson(failure, stamp, command, remedy, false));
        boolean changesCode = added.stream()
                .anyMatch(text -> !text.isBlank() && !text.matches("(//|#|\\*|/\\*).*") && !removed.contains(text));
        if (!changesCode && !wasSilenced) return Optional.empty();
        String diff =
                Stream.concat(excerpt("- ", removed), excerpt("+ ", added)).collect(joining("\n"));
        String remedy =
                "This edit to " + Io.name(Path.of(edit.file())) + " cleared it:\n\n" + Lesson.fenced("diff", diff);
        return Optional.of(new Lesson(failure, stamp, command, remedy, true));
    }

    /** A printed source line must be the whole line, or hold a good part that the edit replaced. */
    private boolean isReported(String line, String anchor) {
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
