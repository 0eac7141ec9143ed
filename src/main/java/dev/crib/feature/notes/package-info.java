/** A note's life: saving, merging, promoting, tidying, following branches, forgetting and purging. */
@NullMarked
package dev.crib.feature.notes;

import org.jspecify.annotations.NullMarked;
