package dev.crib.script;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values that differ from run to run, and the matching of lines that stand for them. */
final class Placeholders {
    static final Pattern PLACEHOLDER = Pattern.compile("\\{([a-z][a-z0-9-]*)}");

    /** These match anything of their shape, each time afresh. */
    static final Map<String, String> SHAPES = Map.of(
            "time",
            "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?Z",
            "stamp",
            "\\d{8}T\\d{6}\\.\\d{3}Z",
            "clock",
            "\\d\\d:\\d\\d(?::\\d\\d)?",
            "uuid",
            "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
            "service-state",
            "(?:off|not running; the next hook starts it|running as process \\d+)",
            "version",
            "\\d+\\.\\d+\\.\\d+[\\w.-]*",
            "pid-or-null",
            "(?:\\d+|null)");

    private static final String WORD = "\\w[\\w-]*";

    private final Map<String, String> values = new HashMap<>();

    Placeholders() {
        LocalDate today = LocalDate.now(ZoneId.systemDefault());
        values.put("today", today.toString());
        for (int days = 1; days <= 30; days++)
            values.put("today-minus-" + days, today.minusDays(days).toString());
    }

    void bind(String name, String value) {
        values.put(name, value);
    }

    Map<String, String> values() {
        return Map.copyOf(values);
    }

    boolean isFree(String name) {
        return !values.containsKey(name) && !SHAPES.containsKey(name);
    }

    String fill(String text) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(values.getOrDefault(found.group(1), found.group())));
    }

    /** On a match, each new name is bound. Two names never share a value, so a script can say that ids differ. */
    boolean match(String expected, String actual) {
        var fresh = new ArrayList<String>();
        Matcher line = Pattern.compile(regex(expected, fresh)).matcher(actual);
        if (!line.matches()) return false;
        var bound = new HashMap<String, String>();
        for (int i = 0; i < fresh.size(); i++) {
            String value = line.group(i + 1);
            if (values.containsValue(value) || bound.containsValue(value)) return false;
            bound.put(fresh.get(i), value);
        }
        values.putAll(bound);
        return true;
    }

    private String regex(String expected, List<String> fresh) {
        var regex = new StringBuilder();
        Matcher found = PLACEHOLDER.matcher(expected);
        int from = 0;
        while (found.find()) {
            regex.append(Pattern.quote(expected.substring(from, found.start())))
                    .append(regexOfName(found.group(1), fresh));
            from = found.end();
        }
        return regex + Pattern.quote(expected.substring(from));
    }

    private String regexOfName(String name, List<String> fresh) {
        if (values.containsKey(name)) return Pattern.quote(values.get(name));
        if (SHAPES.containsKey(name)) return SHAPES.get(name);
        if (fresh.contains(name)) return "\\" + (fresh.indexOf(name) + 1);
        fresh.add(name);
        return "(" + WORD + ")";
    }
}
