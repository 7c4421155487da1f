/** The account of every held message. Pure: no I/O, no threads, and the time is an argument. */
@NullMarked
package dev.sluice.internal.ledger;

import org.jspecify.annotations.NullMarked;
