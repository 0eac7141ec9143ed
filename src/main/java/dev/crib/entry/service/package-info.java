/** The always-on watcher: a Quarkus application whose work is a set of Mutiny streams. */
@NullMarked
package dev.crib.entry.service;

import org.jspecify.annotations.NullMarked;
