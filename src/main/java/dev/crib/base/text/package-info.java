/** Reading and cutting text, with no knowledge of files: Markdown, JSON, secrets, shell commands and their output. */
@NullMarked
package dev.crib.base.text;

import org.jspecify.annotations.NullMarked;
