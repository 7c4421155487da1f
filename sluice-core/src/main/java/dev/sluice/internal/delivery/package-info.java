/**
 * Gets each message's records to every sink: batching, order, retries in place and the join. Pure.
 */
@NullMarked
package dev.sluice.internal.delivery;

import org.jspecify.annotations.NullMarked;
