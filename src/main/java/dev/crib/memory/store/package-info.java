/** Notes, conversations and projects on disk, and the transactions by which they change. */
@NullMarked
package dev.crib.memory.store;

import org.jspecify.annotations.NullMarked;
