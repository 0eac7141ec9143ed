/** Checks that run before a tool call, and can ask the person or deny it. */
@NullMarked
package dev.crib.feature.guard;

import org.jspecify.annotations.NullMarked;
