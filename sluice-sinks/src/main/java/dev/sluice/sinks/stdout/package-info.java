/** A sink that prints records, one a line. */
@NullMarked
package dev.sluice.sinks.stdout;

import org.jspecify.annotations.NullMarked;
