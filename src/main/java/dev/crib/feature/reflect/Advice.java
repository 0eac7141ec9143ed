package dev.crib.feature.reflect;

import static java.util.function.Predicate.not;

import dev.crib.base.text.Harm;
import dev.crib.base.text.Prohibitions;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Judges a lesson that is written as a sentence. Only the commands and switches in it can be read. */
final class Advice {
    private static final Pattern CODE =
            Pattern.compile("`([^`]+)`|(?<![\\w-])(--?[a-z][\\w-]*|[A-Z_]{2,}=\\w[\\w:/-]*)");

    private Advice() {}

    /** What the {@code failed} command held already is no advice, and neither is what the sentence warns against. */
    static boolean harms(String sentence, String failed) {
        Prohibitions warnings = Prohibitions.in(sentence);
        List<String> tried = List.of(failed.split(" "));
        return CODE.matcher(sentence)
                .results()
                .map(code -> Objects.requireNonNullElse(code.group(1), code.group()))
                .map(code ->
                        Stream.of(code.split(" ")).filter(not(tried::contains)).toList())
                .anyMatch(words -> Harm.isIn(words) && !warnings.cover(words));
    }
}
