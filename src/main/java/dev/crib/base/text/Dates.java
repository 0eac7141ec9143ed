package dev.crib.base.text;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates as people type them. */
public final class Dates {
    private static final Pattern YEAR_FIRST = Pattern.compile(
            "(\\d{4})[-/.年]?(\\d\\d?)[-/.月]?(\\d\\d?)日?(?:[T ]+(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:\\.(\\d{1,9}))?)?\\s*([AP]M)?\\s*(Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?)?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([-/.])(\\d\\d?)\\2(\\d{4})(.*)");
    private static final DateTimeFormatter NAMED_MONTH = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("[d MMMM uuuu][d MMM uuuu][MMMM d uuuu][MMM d uuuu]")
            .toFormatter(Locale.ENGLISH);

    private Dates() {}

    /** Empty if the text is no date, or could be two (01/02/2026). A date with no zone is local. */
    public static Optional<Instant> parse(String text) {
        try {
            // Every record of a transcript has one of these.
            if (text.length() == 24 && text.charAt(10) == 'T' && text.charAt(19) == '.' && text.charAt(23) == 'Z')
                return Optional.of(stamp(text));
            Matcher date = YEAR_FIRST.matcher(yearFirst(text.strip()));
            if (date.matches()) return Optional.of(instant(date));
            String words = Text.oneLine(text.replaceAll("(?<=\\d)(st|nd|rd|th)\\b|[-,.]", " "));
            return Optional.of(startOf(LocalDate.parse(words, NAMED_MONTH)));
        } catch (DateTimeException | NumberFormatException _) {
            return Optional.empty();
        }
    }

    private static Instant stamp(String text) {
        IntUnaryOperator pair = at -> Integer.parseInt(text, at, at + 2, 10);
        int nanos = Integer.parseInt(text, 20, 23, 10) * 1_000_000;
        return LocalDate.of(Integer.parseInt(text, 0, 4, 10), pair.applyAsInt(5), pair.applyAsInt(8))
                .atTime(pair.applyAsInt(11), pair.applyAsInt(14), pair.applyAsInt(17), nanos)
                .toInstant(ZoneOffset.UTC);
    }

    private static Instant startOf(LocalDate day) {
        return day.atStartOfDay(ZoneId.systemDefault()).toInstant();
    }

    private static String yearFirst(String text) {
        Matcher date = YEAR_LAST.matcher(text);
        if (!date.matches()) return text;
        int first = number(date, 1);
        int second = number(date, 3);
        boolean dayFirst = first > 12 || first == second || date.group(2).equals(".");
        if (!dayFirst && second <= 12) return text;
        return date.group(4) + "-" + (dayFirst ? second + "-" + first : first + "-" + second) + date.group(5);
    }

    private static Instant instant(Matcher date) {
        int hour = number(date, 4);
        if (date.group(8) != null) hour = hour % 12 + (date.group(8).equalsIgnoreCase("PM") ? 12 : 0);
        int nanos = date.group(7) == null ? 0 : Integer.parseInt((date.group(7) + "00000000").substring(0, 9));
        String zone = date.group(9);
        return LocalDate.of(number(date, 1), number(date, 2), number(date, 3))
                .atTime(hour, number(date, 5), number(date, 6), nanos)
                .atZone(zone == null ? ZoneId.systemDefault() : ZoneId.of(zone.toUpperCase(Locale.ROOT)))
                .toInstant();
    }

    private static int number(Matcher date, int group) {
        return date.group(group) == null ? 0 : Integer.parseInt(date.group(group));
    }

    /** Also takes "today", "yesterday", and days or weeks ago as 7d or 2w. */
    public static Optional<Instant> parseOrAgo(String text, Instant now) {
        String ago = Text.lower(text.strip()).replace("today", "0d").replace("yesterday", "1d");
        if (!ago.matches("\\d{1,5}[dw]")) return parse(text);
        long days = Long.parseLong(ago.substring(0, ago.length() - 1)) * (ago.endsWith("w") ? 7 : 1);
        return Optional.of(startOf(day(now).minusDays(days)));
    }

    /** Local time, for a person. */
    public static String minute(Instant time) {
        var local = LocalDateTime.ofInstant(time, ZoneId.systemDefault());
        return local.truncatedTo(ChronoUnit.MINUTES).toString().replace('T', ' ');
    }

    /** For a file's name. These sort in time order. */
    public static String fileStamp(Instant time) {
        return DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT)
                .format(time.atZone(ZoneOffset.UTC));
    }

    public static Optional<Instant> parseFileStamp(String stamp) {
        return stamp.isEmpty() ? Optional.empty() : parse(stamp.replaceFirst("T(\\d\\d)(\\d\\d)", "T$1:$2:"));
    }

    public static LocalDate day(Instant time) {
        return LocalDate.ofInstant(time, ZoneId.systemDefault());
    }

    public static String stamp(Instant time) {
        return time.truncatedTo(ChronoUnit.MILLIS).toString();
    }

    public static double daysBetween(Instant earlier, Instant later) {
        return Math.max(0, later.toEpochMilli() - earlier.toEpochMilli()) / 86_400_000.0;
    }
}
