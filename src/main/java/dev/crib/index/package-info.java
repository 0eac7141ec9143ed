/** The Lucene index: a disposable cache of every note, redacted, for search and listings. */
@NullMarked
package dev.crib.index;

import org.jspecify.annotations.NullMarked;
