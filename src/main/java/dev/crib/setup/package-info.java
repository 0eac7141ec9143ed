/** Wiring Crib into Claude Code, and taking it out again. */
@NullMarked
package dev.crib.setup;

import org.jspecify.annotations.NullMarked;
