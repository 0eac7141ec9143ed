/** The always-on watcher: a Quarkus application whose work runs in Mutiny flows. */
@NullMarked
package dev.crib.service;

import org.jspecify.annotations.NullMarked;
