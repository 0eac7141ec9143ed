package dev.crib.entry.cli;

/** Gives a command the {@code --dry-run} option. */
interface TakesDryRun {}
