/** Turns transcripts into conversations, session records, lessons and corrections. */
@NullMarked
package dev.crib.feature.capture;

import org.jspecify.annotations.NullMarked;
