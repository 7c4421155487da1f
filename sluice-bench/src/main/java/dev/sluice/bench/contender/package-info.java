/** How each contender is started. */
@NullMarked
package dev.sluice.bench.contender;

import org.jspecify.annotations.NullMarked;
