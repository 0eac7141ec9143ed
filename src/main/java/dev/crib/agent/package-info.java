/** What Crib needs of a coding agent, in terms that belong to none of them. */
@NullMarked
package dev.crib.agent;

import org.jspecify.annotations.NullMarked;
