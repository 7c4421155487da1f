/**
 * The JVM programs that are measured: the peers, and users of Sluice's library. Each runs as its
 * own process.
 */
@NullMarked
package dev.sluice.bench.peer;

import org.jspecify.annotations.NullMarked;
