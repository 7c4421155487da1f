/** A sink that publishes to another queue. */
@NullMarked
package dev.sluice.sinks.sqs;

import org.jspecify.annotations.NullMarked;
