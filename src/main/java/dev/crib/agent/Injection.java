package dev.crib.agent;

import java.util.regex.Pattern;

/** The wrapper around all that Crib tells an agent. It marks the text as Crib's, so that it is never captured. */
public final class Injection {
    public static final String TAG = "crib-memory";
    private static final String OPEN = "<" + TAG + ">\n";
    private static final String CLOSE = "\n</" + TAG + ">";
    public static final int OVERHEAD = OPEN.length() + CLOSE.length();
    private static final Pattern CONTROL_TAG =
            Pattern.compile("(?i)<(?=\\s*/?\\s*(?:crib|system|function|tool_|task-notification|antml))");

    private Injection() {}

    /** Stored text cannot close the wrapper, or pose as one of the client's own tags. */
    public static String wrap(String text) {
        return OPEN + (text.indexOf('<') < 0 ? text : CONTROL_TAG.matcher(text).replaceAll("‹")) + CLOSE;
    }
}
