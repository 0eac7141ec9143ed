/** Checks memory against the repository: new commits, moved files, dependencies and merged branches. It only reads there. */
@NullMarked
package dev.crib.drift;

import org.jspecify.annotations.NullMarked;
