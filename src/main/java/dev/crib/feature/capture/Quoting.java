package dev.crib.feature.capture;

import static dev.crib.feature.capture.Remedy.code;

import dev.crib.base.text.CommandShape;
import dev.crib.base.text.Failure;
import dev.crib.base.text.Shell.Call;
import dev.crib.base.text.Shell.Word;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the fix that keeps the shell from interpreting part of an argument. */
final class Quoting {
    private static final List<String> SPECIAL = List.of("`", "$(", "[", "?", "*", "{", "!", "^", "#", "~", "=", "$");

    private static final List<String> SUBSTITUTIONS = SPECIAL.subList(0, 2);

    private Quoting() {}

    static Optional<Remedy> between(Failure failure, Call before, Call after) {
        if (!CommandShape.name(before).equals(CommandShape.name(after))) return Optional.empty();
        for (Word word : before.words()) {
            boolean blamed = failure.blamed().contains(word.value());
            if (!blamed && !failure.byShell()) continue;
            String bare = word.unquoted();
            for (String special : SPECIAL) {
                if (!bare.contains(special)
                        || after.words().stream()
                                .anyMatch(other -> other.unquoted().contains(special))) continue;
                if (SUBSTITUTIONS.contains(special))
                    return substitution(special, before, after).filter(_ -> keepsText(word, after));
                // Most uses of the other characters are meant, so only this very word is known to be a mistake.
                String trigger = before.path() + " unquoted " + ("[?".contains(special) ? special : bare);
                Optional<Remedy> quoted = after.words().stream()
                        .filter(other -> other.value().equals(word.value())
                                && (blamed || failure.blamed().isEmpty()))
                        .findFirst()
                        .flatMap(other -> remedy(
                                "Quote an argument that holds " + special + ", as in " + code(other.typed()) + ".",
                                trigger,
                                after));
                if (quoted.isPresent()) return quoted;
            }
        }
        return Optional.empty();
    }

    private static Optional<Remedy> substitution(String special, Call before, Call after) {
        String name = CommandShape.name(before);
        String advice = "The shell interprets " + special + " inside double quotes. Pass the text to " + name
                + " without it, or in single quotes.";
        return remedy(advice, special.equals("`") ? before.path() + " unquoted `" : "", after);
    }

    /** Whether the text that the shell stumbled on is still passed. */
    private static boolean keepsText(Word word, Call after) {
        List<String> words = List.of(word.typed().split("\\W+"));
        Set<String> kept = Set.copyOf(List.of(Calls.typed(after).split("\\W+")));
        return word.typed().contains("\"")
                && words.stream().filter(kept::contains).count() * 2 > words.size();
    }

    private static Optional<Remedy> remedy(String advice, String trigger, Call after) {
        return Optional.of(new Remedy(advice, List.of(), trigger, "", Calls.typed(after)));
    }
}
