/** Each of Sluice's promises as a small checker of what queue and sinks saw. */
@NullMarked
package dev.sluice.testkit.promises;

import org.jspecify.annotations.NullMarked;
