/** The rows of the benchmark. */
@NullMarked
package dev.sluice.bench.workload;

import org.jspecify.annotations.NullMarked;
