/** Carries memory and the Claude Code set-up between machines through a git remote. */
@NullMarked
package dev.crib.sync;

import org.jspecify.annotations.NullMarked;
