/** The threads and the clock that drive the engine. */
@NullMarked
package dev.sluice.internal.runtime;

import org.jspecify.annotations.NullMarked;
