/** A light stand-in for SQS and the HTTP endpoint. All of its state belongs to one thread. */
@NullMarked
package dev.sluice.bench.standin;

import org.jspecify.annotations.NullMarked;
