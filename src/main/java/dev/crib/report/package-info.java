/** What memory adds up to: its health, a draft of it from the repository, and reports for people. */
@NullMarked
package dev.crib.report;

import org.jspecify.annotations.NullMarked;
