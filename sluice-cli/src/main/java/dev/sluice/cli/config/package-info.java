/** Loads a config: file to {@code tree}, then through a {@code format} to the {@code model}. */
@NullMarked
package dev.sluice.cli.config;

import org.jspecify.annotations.NullMarked;
