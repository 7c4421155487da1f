package dev.sluice;

import dev.sluice.internal.sqs.SqsClients;

/** An open connection to SQS, from which relays are started. Safe to share between threads. */
public final class ConnectedBroker implements AutoCloseable {
  private final SqsClients clients;

  ConnectedBroker(SqsClients clients) {
    this.clients = clients;
  }

  /** Begins to describe a relay from the queue to one or more sinks. */
  public Relay.Builder relay(SqsQueue queue) {
    return new Relay.Builder(clients, queue);
  }

  /** Closes the connections. End the relays first. */
  @Override
  public void close() {
    clients.close();
  }
}
