/** What passes between windows: handoffs, and notices of changed notes. */
@NullMarked
package dev.crib.handoff;

import org.jspecify.annotations.NullMarked;
