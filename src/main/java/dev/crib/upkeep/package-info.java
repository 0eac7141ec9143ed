/** A note's life: saving, merging, filing, promoting, tidying and forgetting. */
@NullMarked
package dev.crib.upkeep;

import org.jspecify.annotations.NullMarked;
