/** Everything that is printed or logged passes here, to lose its secrets and control characters. */
@NullMarked
package dev.sluice.cli.output;

import org.jspecify.annotations.NullMarked;
