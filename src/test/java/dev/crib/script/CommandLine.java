package dev.crib.script;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A command that no shell runs, with its quotes, {@code ~}, heredoc and redirections resolved. */
record CommandLine(List<String> words, String input, Optional<Path> output) {
    static CommandLine parse(String source, Path home, Path folder) throws IOException {
        List<String> lines = source.lines().toList();
        var words = new ArrayList<String>();
        String input = "";
        Optional<Path> output = Optional.empty();
        for (Iterator<String> rest = Words.of(lines.getFirst()).iterator(); rest.hasNext(); ) {
            String word = rest.next();
            if (word.equals("<")) input = Files.readString(folder.resolve(expanded(rest.next(), home)));
            else if (word.equals(">")) output = Optional.of(folder.resolve(expanded(rest.next(), home)));
            else if (word.startsWith("<<"))
                input = lines.subList(1, lines.size() - 1).stream().collect(Collectors.joining("\n", "", "\n"));
            else words.add(expanded(word, home));
        }
        return new CommandLine(words, input, output);
    }

    private static String expanded(String word, Path home) {
        return word.equals("~") || word.startsWith("~/")
                ? home + Words.unquoted(word.substring(1))
                : Words.unquoted(word);
    }

    String word(int index) {
        return words.get(index);
    }

    /** The word at an index, or the input if the words end before it. */
    String text(int index) {
        return index < words.size() ? words.get(index) : input.stripTrailing();
    }

    String[] from(int index) {
        return words.subList(index, words.size()).toArray(String[]::new);
    }
}
