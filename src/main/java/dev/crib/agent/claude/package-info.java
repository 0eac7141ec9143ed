/** Claude Code: its hook payloads, transcripts, settings and folders. No other package knows their shape. */
@NullMarked
package dev.crib.agent.claude;

import org.jspecify.annotations.NullMarked;
