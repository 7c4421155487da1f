/** A sink that appends records to a JSON Lines file. */
@NullMarked
package dev.sluice.sinks.jsonl;

import org.jspecify.annotations.NullMarked;
