/** Handlers and subscribers, as sinks of the one engine. */
@NullMarked
package dev.sluice.internal.handlers;

import org.jspecify.annotations.NullMarked;
