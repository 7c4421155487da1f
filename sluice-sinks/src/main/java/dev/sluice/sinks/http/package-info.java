/** A sink that sends records to an HTTP endpoint, and the ways to sign in to one. */
@NullMarked
package dev.sluice.sinks.http;

import org.jspecify.annotations.NullMarked;
