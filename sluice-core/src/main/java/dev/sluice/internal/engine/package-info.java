/**
 * Ties ledger and delivery into one state machine, and decides when to receive and to end. Pure.
 */
@NullMarked
package dev.sluice.internal.engine;

import org.jspecify.annotations.NullMarked;
