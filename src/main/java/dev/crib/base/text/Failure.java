package dev.crib.base.text;

/**
 * A failure that could teach something.
 *
 * @param signature the same each time that the same mistake is made
 * @param name what to call it, such as a lint rule
 * @param line the diagnostic as it was printed
 * @param file for a lint finding, its file; else ""
 * @param culprit the source line or the flag that it blames, or ""
 */
public record Failure(Cause cause, String signature, String name, String line, String file, String culprit) {
    /** The kinds of failure that are worth a lesson. */
    public enum Cause {
        LINT,
        USAGE,
        ENVIRONMENT
    }
}
