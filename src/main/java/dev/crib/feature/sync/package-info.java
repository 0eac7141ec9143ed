/** Carries memory and the agent's set-up between machines through a git remote. */
@NullMarked
package dev.crib.feature.sync;

import org.jspecify.annotations.NullMarked;
