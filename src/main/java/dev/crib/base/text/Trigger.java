package dev.crib.base.text;

import dev.crib.base.text.Shell.Call;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The calls that a note is about, written as {@code tsc without --noEmit} or {@code git unquoted [}. */
public record Trigger(String program, List<String> wanted, List<String> unquoted, List<String> excepted) {
    private static final Pattern NUMBER = Pattern.compile("(?<=[/=])\\d+\\b");

    public static Trigger of(String text) {
        List<String> words = List.of(Text.oneLine(text).split(" "));
        List<String> rest = words.subList(1, words.size());
        return new Trigger(words.getFirst(), part(rest), after("unquoted", rest), after("without", rest));
    }

    private static List<String> after(String keyword, List<String> words) {
        return words.contains(keyword) ? part(words.subList(words.indexOf(keyword) + 1, words.size())) : List.of();
    }

    private static List<String> part(List<String> words) {
        return words.stream()
                .takeWhile(word -> !word.equals("unquoted") && !word.equals("without"))
                .toList();
    }

    /** The word with an {@code N} for each number in a path or a flag's value, where it stands for any. */
    public static String anyNumber(String word) {
        return NUMBER.matcher(word).replaceAll("N");
    }

    public Trigger always() {
        return new Trigger(program, wanted, unquoted, List.of());
    }

    /** However the program is reached: by a path, or through a runner such as {@code npx}. */
    public boolean names(List<Call> calls) {
        return calls.stream()
                .flatMap(call -> Stream.of(call, call.unwrapped()))
                .anyMatch(call -> call.program().equals(program) && fits(call, calls));
    }

    /** For a detected mistake. Where it is something that the call lacks, a path or a runner may be the very fix. */
    public boolean namesMistakeIn(List<Call> calls) {
        if (excepted.isEmpty() && names(calls)) return true;
        return calls.stream()
                .anyMatch(call ->
                        (call.path().equals(program) || call.values().indexOf(program) == 0) && fits(call, calls));
    }

    /** An excepted flag counts in the call itself; any other word, such as {@code PATH=}, anywhere on the line. */
    private boolean fits(Call call, List<Call> line) {
        return wanted.stream().allMatch(word -> has(call.arguments(), word))
                && unquoted.stream()
                        .allMatch(text -> call.words().stream()
                                .anyMatch(word -> word.unquoted().contains(text)))
                && excepted.stream()
                        .noneMatch(word -> word.startsWith("-")
                                ? has(call.arguments(), word)
                                : line.stream().anyMatch(other -> has(other.values(), word)));
    }

    private static boolean has(List<String> words, String sought) {
        String withValue = sought.endsWith("=") ? sought : sought + "=";
        return words.stream()
                .anyMatch(word -> word.equals(sought)
                        || word.startsWith(withValue)
                        || anyNumber(word).equals(sought));
    }
}
