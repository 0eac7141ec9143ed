package dev.crib.entry.cli;

/** Gives a command the {@code --json} option. */
interface TakesJson {}
