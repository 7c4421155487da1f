/** The targets that Sluice is held to, as pure functions of results. */
@NullMarked
package dev.sluice.bench.scoring;

import org.jspecify.annotations.NullMarked;
