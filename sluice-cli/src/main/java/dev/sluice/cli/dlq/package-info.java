/** Reads dead letters from files and queues, and replays or discards them. */
@NullMarked
package dev.sluice.cli.dlq;

import org.jspecify.annotations.NullMarked;
