package dev.crib.entry.cli;

import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Markdown;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Note;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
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
        if (Text.lower(text).lastIndexOf("<private>") > Text.lower(text).lastIndexOf("</private>"))
            command().terminal.warn("All that follows <private> is left out, because no </private> closes it.");
        return text;
    }

    /**
     * For each label, its options' values and then the text's paragraphs that it opens, as in "Fix:". None is blank.
     * In code a label is only text, and so is its second use unless it is {@code repeatable}.
     */
    Map<String, List<String>> labelled(List<String> labels, Set<String> repeatable, List<List<String>> options) {
        String given = optional();
        var met = new HashSet<String>();
        List<MatchResult> marks = Markdown.outsideCode(
                        Pattern.compile("(?im)^(" + String.join("|", labels) + ")s?[ \\t]*[:：]"), given)
                .filter(mark -> met.add(Text.lower(mark.group(1))) || repeatable.contains(Text.lower(mark.group(1))))
                .toList();
        if (!given.isEmpty() && (marks.isEmpty() || marks.getFirst().start() > 0))
            throw command().misuse("Start each part of the text with one of: " + String.join(":, ", labels) + ":.");
        var values = new HashMap<String, List<String>>();
        for (String label : labels) {
            var parts = new ArrayList<>(options.get(labels.indexOf(label)));
            for (int i = 0; i < marks.size(); i++) {
                int end = i + 1 < marks.size() ? marks.get(i + 1).start() : given.length();
                if (marks.get(i).group(1).equalsIgnoreCase(label))
                    parts.add(given.substring(marks.get(i).end(), end).strip());
            }
            parts.removeIf(String::isBlank);
            if (!parts.isEmpty()) values.put(label, parts);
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
        return Text.decodePlain(bytes)
                .orElseThrow(() -> new CribException("The text is not UTF-8. Convert it, and run this again."));
    }
}
