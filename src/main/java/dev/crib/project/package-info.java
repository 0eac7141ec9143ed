/** Which project a folder belongs to, and facts read from its git repository. */
@NullMarked
package dev.crib.project;

import org.jspecify.annotations.NullMarked;
