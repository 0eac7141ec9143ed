/** The use cases, which join features together. Each takes a request and returns a result, and prints nothing. */
@NullMarked
package dev.crib.app;

import org.jspecify.annotations.NullMarked;
