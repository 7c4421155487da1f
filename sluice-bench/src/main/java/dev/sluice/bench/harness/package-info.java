/** Runs one contender on one workload: pins, warms up, measures and stops it. */
@NullMarked
package dev.sluice.bench.harness;

import org.jspecify.annotations.NullMarked;
