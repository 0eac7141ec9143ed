/** A Model Context Protocol server on standard input and output, for an agent whose shell is sandboxed. */
@NullMarked
package dev.crib.entry.mcp;

import org.jspecify.annotations.NullMarked;
