/** The program's entry point. */
@NullMarked
package dev.crib;

import org.jspecify.annotations.NullMarked;
