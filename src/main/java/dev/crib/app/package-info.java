/** Wires the features together for the entrances. It needs no container, so a hook can use it before Quarkus starts. */
@NullMarked
package dev.crib.app;

import org.jspecify.annotations.NullMarked;
