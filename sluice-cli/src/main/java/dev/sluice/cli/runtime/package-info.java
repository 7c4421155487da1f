/** Turns the config model into credentials, sinks and running relays. */
@NullMarked
package dev.sluice.cli.runtime;

import org.jspecify.annotations.NullMarked;
