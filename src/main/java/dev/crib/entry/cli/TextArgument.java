package dev.crib.entry.cli;

import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Note;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Text given as words, or on standard input with {@code -}. */
final class TextArgument {
    @Spec(Spec.Target.MIXEE)
    CommandSpec spec;

    @Parameters(paramLabel = "TEXT", arity = "0..*", description = "The text, or - to read it from standard input.")
    List<String> words = new ArrayList<>();

    private @Nullable String text;

    /** For a command whose first word is its own, which picocli hands to both. */
    TextArgument afterFirstWord() {
        if (text == null) words.removeFirst();
        return this;
    }

    /** "" if none was given. */
    String optional() {
        if (text != null) return text;
        boolean escaped = spec.commandLine().getParseResult().originalArgs().contains("--");
        // A query may well be one flag; anywhere else, a lone flag is a mistyped option.
        boolean query = words.size() == 1 && spec.name().equals("search");
        for (String word : words) {
            if (!escaped && !query && word.matches("--[a-z][a-z-]*(=\\S*)?"))
                throw new CommandLine.UnmatchedArgumentException(spec.commandLine(), List.of(word));
        }
        text = (words.equals(List.of("-")) ? read() : String.join(" ", words)).strip();
        return text;
    }

    /**
     * For each label, its options' values and then the text's paragraphs that it opens, as in "Fix:". None is blank.
     */
    Map<String, List<String>> labelled(List<String> labels, List<List<String>> options) {
        String[] parts = Pattern.compile("(?im)^(?:" + String.join("|", labels) + ")s?[ \\t]*[:：]")
                .splitWithDelimiters(optional(), -1);
        if (!parts[0].isBlank())
            throw command().misuse("Start each part of the text with one of: " + String.join(":, ", labels) + ":.");
        var values = new HashMap<String, List<String>>();
        for (String label : labels) {
            var given = new ArrayList<>(options.get(labels.indexOf(label)));
            for (int i = 1; i + 1 < parts.length; i += 2) {
                if (Text.lower(parts[i]).startsWith(label)) given.add(parts[i + 1].strip());
            }
            given.removeIf(String::isBlank);
            if (!given.isEmpty()) values.put(label, given);
        }
        return values;
    }

    String required() {
        if (optional().isEmpty())
            throw command()
                    .misuse("There is no text. Give it as an argument, or as - with the text on standard input.");
        return optional();
    }

    private CribCommand command() {
        return (CribCommand) spec.userObject();
    }

    private String read() {
        byte[] bytes = Io.get(() -> command().terminal.in.readNBytes(Note.MAX_BYTES / 2 + 1));
        if (bytes.length > Note.MAX_BYTES / 2)
            throw new CribException("The text is over the limit of " + (Note.MAX_BYTES >> 21) + " MB. Split it.");
        return Text.decode(bytes)
                .orElseThrow(() -> new CribException("The text is not UTF-8. Convert it, and run this again."))
                .replace("\uFEFF", "")
                .replace("\r\n", "\n");
    }
}
