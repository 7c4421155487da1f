/** The entry point of the {@code sluice} command. */
@NullMarked
package dev.sluice.cli;

import org.jspecify.annotations.NullMarked;
