/** Where things are and how they are set: the environment, the store's layout, settings and the log. */
@NullMarked
package dev.crib.config;

import org.jspecify.annotations.NullMarked;
