/** Turns transcripts into conversations, session records and lessons. */
@NullMarked
package dev.crib.feature.capture;

import org.jspecify.annotations.NullMarked;
