/** Takes in what people keep elsewhere: a CLAUDE.md's rules, and the data of other memory tools. */
@NullMarked
package dev.crib.importer;

import org.jspecify.annotations.NullMarked;
