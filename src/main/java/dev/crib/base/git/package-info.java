/** What a git repository says: branches, merges, commits and what they removed. Nothing here writes to one. */
@NullMarked
package dev.crib.base.git;

import org.jspecify.annotations.NullMarked;
