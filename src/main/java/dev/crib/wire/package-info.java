/** How other processes find, start and talk to the service. This is the hook's hot path: it may use only the JDK and `config`. */
@NullMarked
package dev.crib.wire;

import org.jspecify.annotations.NullMarked;
