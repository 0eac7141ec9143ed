/** Takes in what people keep elsewhere: files of instructions, and the data of other memory tools. */
@NullMarked
package dev.crib.feature.importer;

import org.jspecify.annotations.NullMarked;
