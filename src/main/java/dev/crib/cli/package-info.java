/** The command line. A command parses, delegates and prints; `Cli` turns every failure into a sentence. */
@NullMarked
package dev.crib.cli;

import org.jspecify.annotations.NullMarked;
