/** The declaration of every option in Sluice's own format. */
@NullMarked
package dev.sluice.cli.config.format;

import org.jspecify.annotations.NullMarked;
