/** What the sinks share. */
@NullMarked
package dev.sluice.sinks;

import org.jspecify.annotations.NullMarked;
