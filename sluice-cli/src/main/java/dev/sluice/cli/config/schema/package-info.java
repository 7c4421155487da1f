/** The means to declare an option once, for reading, checking, scaffolding and docs. */
@NullMarked
package dev.sluice.cli.config.schema;

import org.jspecify.annotations.NullMarked;
