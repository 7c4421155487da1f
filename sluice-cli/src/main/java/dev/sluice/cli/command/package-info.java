/** One class a command: its arguments, its help and its exit status. */
@NullMarked
package dev.sluice.cli.command;

import org.jspecify.annotations.NullMarked;
