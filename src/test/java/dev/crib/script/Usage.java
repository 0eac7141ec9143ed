package dev.crib.script;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What a command line uses: a command such as "rules add", and its options, of which a lone - is one. */
record Usage(String command, Set<String> options) {
    /** {@code arguments} is what follows the word crib. */
    static Usage of(String arguments, Set<String> commands) {
        List<String> words = Words.of(arguments).stream()
                .takeWhile(word -> !word.startsWith("#"))
                .toList();
        String both = String.join(" ", words.subList(0, Math.min(2, words.size())));
        String command = commands.contains(both) || words.isEmpty() ? both : words.getFirst();
        return new Usage(
                command,
                new TreeSet<>(words.stream()
                        .filter(word -> word.startsWith("-"))
                        .map(word -> word.replaceFirst("=.*", ""))
                        .toList()));
    }

    @Override
    public String toString() {
        return ("crib " + command + " " + String.join(" ", options)).strip();
    }
}
