/** What a config says, whichever format it came from. Plain, checked values. */
@NullMarked
package dev.sluice.cli.config.model;

import org.jspecify.annotations.NullMarked;
