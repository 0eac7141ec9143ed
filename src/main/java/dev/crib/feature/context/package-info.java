/** All that an agent is told: briefings, recall, hints and notices, and what each context holds already. */
@NullMarked
package dev.crib.feature.context;

import org.jspecify.annotations.NullMarked;
