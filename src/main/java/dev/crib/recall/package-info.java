/** Ranked search, and the stricter recall that runs on every prompt. */
@NullMarked
package dev.crib.recall;

import org.jspecify.annotations.NullMarked;
