/** Servers and checkers for tests of Sluice and of programs that use it. All bind to loopback. */
@NullMarked
package dev.sluice.testkit;

import org.jspecify.annotations.NullMarked;
