package dev.crib.feature.context;

/** A line on something that waits for the person. {@code subject} keeps it from being said twice in a context. */
public record Reminder(String subject, String text) {}
