/** The benchmark command: runs each chosen contender on each chosen workload, and reports. */
@NullMarked
package dev.sluice.bench;

import org.jspecify.annotations.NullMarked;
