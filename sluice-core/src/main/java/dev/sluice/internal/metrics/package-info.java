/** Metrics, which cost nothing unless a registry is given. */
@NullMarked
package dev.sluice.internal.metrics;

import org.jspecify.annotations.NullMarked;
