/** Live Claude Code sessions: the project that each is bound to, what it has been told, and what waits for it. */
@NullMarked
package dev.crib.window;

import org.jspecify.annotations.NullMarked;
