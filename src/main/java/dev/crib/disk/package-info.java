/** The file system: atomic writes, dry runs and locks between processes. */
@NullMarked
package dev.crib.disk;

import org.jspecify.annotations.NullMarked;
