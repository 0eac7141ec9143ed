/** Text handling that knows nothing of files: redaction, cutting, JSON, Markdown and shell syntax. */
@NullMarked
package dev.crib.text;

import org.jspecify.annotations.NullMarked;
