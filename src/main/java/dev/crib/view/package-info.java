/** The self-contained page that shows the whole memory. */
@NullMarked
package dev.crib.view;

import org.jspecify.annotations.NullMarked;
