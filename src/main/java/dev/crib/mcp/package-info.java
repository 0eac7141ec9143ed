/** The entrance for Claude when its shell is sandboxed: a Model Context Protocol server on standard input and output. */
@NullMarked
package dev.crib.mcp;

import org.jspecify.annotations.NullMarked;
