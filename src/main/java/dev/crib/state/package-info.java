/** Where the work stands: the current task, how full the context is, and how to carry on in a new one. */
@NullMarked
package dev.crib.state;

import org.jspecify.annotations.NullMarked;
