/** Publishing to queues and topics: batching, order and resends. */
@NullMarked
package dev.sluice.internal.publish;

import org.jspecify.annotations.NullMarked;
