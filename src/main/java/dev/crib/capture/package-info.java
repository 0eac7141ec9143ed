/** Turns transcripts into conversations and session records. */
@NullMarked
package dev.crib.capture;

import org.jspecify.annotations.NullMarked;
