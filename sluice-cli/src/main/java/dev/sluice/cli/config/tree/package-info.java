/** A config file as a tree that keeps its line numbers. Knows no option. */
@NullMarked
package dev.sluice.cli.config.tree;

import org.jspecify.annotations.NullMarked;
