/** What Claude is told at the start of a conversation. */
@NullMarked
package dev.crib.briefing;

import org.jspecify.annotations.NullMarked;
