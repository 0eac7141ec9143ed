package dev.crib.feature.capture;

import static dev.crib.feature.capture.Remedy.code;

import dev.crib.base.text.CommandShape;
import dev.crib.base.text.Failure;
import dev.crib.base.text.Shell.Call;
import dev.crib.base.text.Shell.Word;
import java.util.List;
import java.util.Optional;

/** Finds the fix that keeps the shell from interpreting part of an argument. */
final class Quoting {
    private static final List<String> SPECIAL = List.of("`", "$(", "[", "?", "*", "{", "!", "^", "#", "~", "=", "$");

    private Quoting() {}

    static Optional<Remedy> between(Failure failure, Call before, Call after) {
        if (!CommandShape.name(before).equals(CommandShape.name(after))) return Optional.empty();
        String name = CommandShape.name(before);
        for (Word word : before.words()) {
            String bare = word.unquoted();
            if (!failure.byShell() && !failure.blamed().contains(word.value())) continue;
            for (String special : SPECIAL) {
                if (!bare.contains(special)
                        || after.words().stream()
                                .anyMatch(other -> other.unquoted().contains(special))) continue;
                Optional<Word> quoted = after.words().stream()
                        .filter(other -> other.value().equals(word.value()))
                        .findFirst();
                // Most uses of the other characters are meant, so only this very word is known to be a mistake.
                String trigger = before.path() + " unquoted " + ("`[?".contains(special) ? special : bare);
                if (quoted.isPresent() && !special.equals("$(") && !special.equals("`"))
                    return remedy(
                            "Quote an argument that holds " + special + ", as in "
                                    + code(quoted.get().typed()) + ".",
                            trigger,
                            after);
                if (failure.byShell() && keepsText(word, after))
                    return remedy(
                            "The shell interprets " + special + " inside double quotes. Pass the text to " + name
                                    + " without it, or in single quotes.",
                            special.equals("`") ? trigger : "",
                            after);
            }
        }
        return Optional.empty();
    }

    /** Whether the text that the shell stumbled on is still passed. */
    private static boolean keepsText(Word word, Call after) {
        List<String> words = List.of(word.typed().split("\\W+"));
        List<String> kept = List.of(Calls.typed(after).split("\\W+"));
        return word.typed().contains("\"")
                && words.stream().filter(kept::contains).count() * 2 > words.size();
    }

    private static Optional<Remedy> remedy(String advice, String trigger, Call after) {
        return Optional.of(new Remedy(advice, List.of(), trigger, "", Calls.typed(after)));
    }
}
