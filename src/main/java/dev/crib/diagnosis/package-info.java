/** Reads a command's output and says whether it failed, and in what way. */
@NullMarked
package dev.crib.diagnosis;

import org.jspecify.annotations.NullMarked;
