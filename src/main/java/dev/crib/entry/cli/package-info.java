/** The command line. A command parses, calls one use case and prints. */
@NullMarked
package dev.crib.entry.cli;

import org.jspecify.annotations.NullMarked;
