/** A sink that publishes to a topic. */
@NullMarked
package dev.sluice.sinks.sns;

import org.jspecify.annotations.NullMarked;
