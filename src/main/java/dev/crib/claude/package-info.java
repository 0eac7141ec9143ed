/** Claude Code's formats and paths: hook payloads, transcripts and its own memory folders. */
@NullMarked
package dev.crib.claude;

import org.jspecify.annotations.NullMarked;
