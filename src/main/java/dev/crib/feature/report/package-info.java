/** What memory adds up to: health, checks, the week's review, the diary, reports and the page. */
@NullMarked
package dev.crib.feature.report;

import org.jspecify.annotations.NullMarked;
