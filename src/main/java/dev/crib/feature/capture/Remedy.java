package dev.crib.feature.capture;

import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import java.util.List;

/**
 * The change that made a command work.
 *
 * @param advice a sentence, whose first piece of code is what to use unless it follows "without"
 * @param added the words that it brings
 * @param trigger names the calls that need it, or "" if their text cannot show that
 * @param cause the word of the call that was wrong, if the complaint does not say so; {@code Failure.ANY_WORD} if the
 *     word that it blames does not matter; else ""
 * @param commands the calls that following it would run
 */
record Remedy(String advice, List<String> added, String trigger, String cause, String commands) {
    static String code(String text) {
        String line = Text.line(Redactor.redact(text), 160);
        return line.contains("`") ? "`` " + line + " ``" : "`" + line + "`";
    }

    static String code(List<String> words) {
        return code(String.join(" ", words));
    }
}
