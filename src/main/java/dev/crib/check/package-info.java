/** Named checks of the memory and the installation, each finding with its remedy. */
@NullMarked
package dev.crib.check;

import org.jspecify.annotations.NullMarked;
