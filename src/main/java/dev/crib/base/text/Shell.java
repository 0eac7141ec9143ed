package dev.crib.base.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a shell command line far enough to say which programs it runs, and with which words. */
public final class Shell {
    private static final int MAX_NESTING = 16;
    private static final Set<String> PREFIXES = Text.wordSet(
            "! { } if then elif else do while until time sudo doas env command exec nohup nice xargs timeout setsid stdbuf builtin");
    private static final Set<String> PREFIX_OPTIONS_WITH_VALUE = Text.wordSet("-u -g -n -C -I -s -k -P");
    private static final Set<String> SHELLS = Text.wordSet("sh bash zsh dash ksh");
    private static final Set<String> RUNNERS = Set.of(
            "npx,bunx,uvx,pnpm exec,npm exec,yarn exec,bundle exec,uv run,poetry run,python -m,python3 -m".split(","));
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)[A-Za-z_]\\w*=.*");

    /** {@code value} is unquoted, with a command substitution left as a {@code $}. */
    public record Word(String value, String typed) {
        /** What the shell still interprets: all outside quotes, and the substitutions inside double ones. */
        public String unquoted() {
            var bare = new StringBuilder();
            char quote = 0;
            for (int i = 0; i < typed.length(); i++) {
                char c = typed.charAt(i);
                if (c == '\\' && quote != '\'') i++;
                else if (c == quote) quote = 0;
                else if (quote == 0 && (c == '"' || c == '\'')) quote = c;
                else if (quote == 0 || (quote == '"' && c == '`')) bare.append(c);
                else if (quote == '"' && typed.startsWith("$(", i)) bare.append("$(");
            }
            return bare.toString();
        }
    }

    /** One program with its arguments, unquoted. {@code words} begin earlier, with any variables and wrappers. */
    public record Call(String program, List<String> arguments, List<String> writes, List<Word> words) {
        public List<String> values() {
            return words.stream().map(Word::value).toList();
        }

        /** The program with its folder, if it was given one. */
        public String path() {
            return program.isEmpty()
                    ? ""
                    : words.get(words.size() - arguments.size() - 1).value();
        }

        /** What a runner such as {@code npx} or {@code uv run} runs; any other call as it is. */
        public Call unwrapped() {
            return runOnce().runOnce();
        }

        private Call runOnce() {
            String verb = arguments.isEmpty() ? "" : arguments.getFirst();
            boolean withVerb = RUNNERS.contains(program + " " + verb);
            if (!withVerb && !RUNNERS.contains(program)) return this;
            List<String> run = arguments.stream()
                    .skip(withVerb ? 1 : 0)
                    .dropWhile(word -> word.startsWith("-"))
                    .toList();
            return run.isEmpty() ? this : new Call(run.getFirst(), run.subList(1, run.size()), writes, words);
        }
    }

    private final String source;
    private final int nesting;
    private final List<Call> calls;
    private final List<Word> words = new ArrayList<>();
    private final List<String> writes = new ArrayList<>();
    private final List<String> openHeredocs = new ArrayList<>();
    private int at;

    private Shell(String source, int at, int nesting, List<Call> calls) {
        this.source = source;
        this.at = at;
        this.nesting = nesting;
        this.calls = calls;
    }

    /** Includes what runs in substitutions, subshells, {@code sh -c} and {@code eval}; never quoted text. */
    public static List<Call> calls(String commandLine) {
        var calls = new ArrayList<Call>();
        new Shell(commandLine, 0, 0, calls).readUntil('\0');
        return calls;
    }

    public static String quote(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }

    public static boolean isAssignment(String word) {
        return ASSIGNMENT.matcher(word).matches();
    }

    private int readUntil(char closer) {
        while (at < source.length() && source.charAt(at) != closer) {
            char c = source.charAt(at);
            if (c == ' ' || c == '\t' || c == '\r') at++;
            else if (source.startsWith("\\\n", at)) at += 2;
            else if (c == '#') at = next('\n', at);
            else if (c == '<' || c == '>' || source.startsWith("&>", at)) readRedirection(closer);
            else if (c == '(') nested(at + 1, ')');
            else if (";&|)\n".indexOf(c) >= 0) {
                endCall();
                at++;
                if (c == '\n') skipHeredocs();
            } else {
                int start = at;
                String word = readWord(closer);
                boolean descriptor =
                        word.length() == 1 && Character.isDigit(word.charAt(0)) && source.startsWith(">", at);
                if (!descriptor) words.add(new Word(word, source.substring(start, at)));
            }
        }
        endCall();
        return Math.min(at + 1, source.length());
    }

    private void readRedirection(char closer) {
        int start = at;
        while (at < source.length() && "<>&".indexOf(source.charAt(at)) >= 0) at++;
        String operator = source.substring(start, at);
        if (operator.equals("<<") && source.startsWith("-", at)) at++;
        while (source.startsWith(" ", at)) at++;
        String target = readWord(closer);
        if (operator.equals("<<")) openHeredocs.add(target);
        else if (operator.endsWith(">")) writes.add(target);
    }

    private void skipHeredocs() {
        for (String terminator : openHeredocs) {
            while (at < source.length()) {
                String line = source.substring(at, next('\n', at));
                at = Math.min(at + line.length() + 1, source.length());
                if (line.strip().equals(terminator)) break;
            }
        }
        openHeredocs.clear();
    }

    private String readWord(char closer) {
        var word = new StringBuilder();
        boolean inQuotes = false;
        while (at < source.length()) {
            char c = source.charAt(at);
            if (!inQuotes && (c == closer || " \t\r\n;&|()<>".indexOf(c) >= 0)) break;
            if (source.startsWith("$(", at) || c == '`') {
                nested(c == '`' ? at + 1 : at + 2, c == '`' ? '`' : ')');
                word.append('$');
            } else if (c == '\'' && !inQuotes) {
                int end = next('\'', at + 1);
                word.append(source, at + 1, end);
                at = Math.min(end + 1, source.length());
            } else if (c == '\\' && at + 1 < source.length()) {
                if (source.charAt(at + 1) != '\n') word.append(source.charAt(at + 1));
                at += 2;
            } else {
                if (c == '"') inQuotes = !inQuotes;
                else word.append(c);
                at++;
            }
        }
        return word.toString();
    }

    private void nested(int from, char closer) {
        at = nesting < MAX_NESTING ? new Shell(source, from, nesting + 1, calls).readUntil(closer) : from;
    }

    /** The end of the source, if there is none. */
    private int next(char wanted, int from) {
        int found = source.indexOf(wanted, from);
        return found < 0 ? source.length() : found;
    }

    private void endCall() {
        int first = programIndex();
        if (first < words.size() || !writes.isEmpty()) {
            String path = first < words.size() ? words.get(first).value() : "";
            List<String> arguments =
                    words.stream().skip(first + 1L).map(Word::value).toList();
            var call = new Call(Text.fileName(path), arguments, List.copyOf(writes), List.copyOf(words));
            calls.add(call);
            if (nesting < MAX_NESTING) new Shell(script(call), 0, nesting + 1, calls).readUntil('\0');
        }
        words.clear();
        writes.clear();
    }

    private int programIndex() {
        int index = 0;
        boolean wrapped = false;
        for (; index < words.size(); index++) {
            String word = words.get(index).value();
            boolean asksWhere = word.equals("command")
                    && index + 1 < words.size()
                    && words.get(index + 1).value().equalsIgnoreCase("-v");
            if (asksWhere) break;
            if (PREFIXES.contains(Text.fileName(word))) wrapped = true;
            else if (wrapped && PREFIX_OPTIONS_WITH_VALUE.contains(word)) index++;
            else if (!isAssignment(word) && !(wrapped && word.matches("-.*|[\\d.]+[smh]?"))) break;
        }
        return index;
    }

    private static String script(Call call) {
        List<String> arguments = call.arguments();
        if (call.program().equals("eval")) return String.join(" ", arguments);
        for (int i = 0; SHELLS.contains(call.program()) && i + 1 < arguments.size(); i++) {
            if (arguments.get(i).matches("-[a-z]*c[a-z]*")) return arguments.get(i + 1);
        }
        return "";
    }
}
