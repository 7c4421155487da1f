/** Runs real Sluice processes through faults, and checks its promises from the outside. */
@NullMarked
package dev.sluice.bench.soak;

import org.jspecify.annotations.NullMarked;
