/** This machine: its files, locks, programs, clock and settings, and the service's socket. */
@NullMarked
package dev.crib.base.system;

import org.jspecify.annotations.NullMarked;
