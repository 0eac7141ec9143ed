/** The process that an agent starts for each event. While the service answers, it only forwards bytes. */
@NullMarked
package dev.crib.entry.hook;

import org.jspecify.annotations.NullMarked;
