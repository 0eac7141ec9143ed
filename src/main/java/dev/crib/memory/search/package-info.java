/** The index, ranked search over it, and the one view of the notes that apply at a place. */
@NullMarked
package dev.crib.memory.search;

import org.jspecify.annotations.NullMarked;
