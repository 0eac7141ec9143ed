package dev.crib.memory.store;

import java.nio.file.Path;
import java.util.Set;

/** The files that a transaction has written, moved or deleted. */
public record ChangeSet(Set<Path> files) {}
