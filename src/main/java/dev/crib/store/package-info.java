/** Notes and conversations on disk, and the one path by which they change. */
@NullMarked
package dev.crib.store;

import org.jspecify.annotations.NullMarked;
