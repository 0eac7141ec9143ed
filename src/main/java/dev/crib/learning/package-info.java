/** Lessons from failures, corrections from the person, rules, and reflection on them all. */
@NullMarked
package dev.crib.learning;

import org.jspecify.annotations.NullMarked;
