/** Has a model read past conversations, and checks what it says before any of that becomes memory. */
@NullMarked
package dev.crib.feature.reflect;

import org.jspecify.annotations.NullMarked;
