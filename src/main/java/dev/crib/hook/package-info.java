/** The entrance for Claude Code's hooks. */
@NullMarked
package dev.crib.hook;

import org.jspecify.annotations.NullMarked;
