/** The JVM programs that Sluice is measured against. Each runs as its own process. */
@NullMarked
package dev.sluice.bench.peer;

import org.jspecify.annotations.NullMarked;
