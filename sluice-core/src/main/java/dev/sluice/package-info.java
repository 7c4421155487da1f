/** Sluice's public API: a broker, the queues it reads, and the sinks that it relays them to. */
@NullMarked
package dev.sluice;

import org.jspecify.annotations.NullMarked;
