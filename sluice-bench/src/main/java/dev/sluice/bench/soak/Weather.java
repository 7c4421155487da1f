package dev.sluice.bench.soak;

import io.netty.channel.Channel;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.util.concurrent.ImmediateEventExecutor;
import java.util.EnumMap;
import java.util.Map;
import java.util.Random;

/** The fault that is under way, and which requests it strikes. */
@SuppressWarnings("FutureReturnValueIgnored") // Closing a connection cannot usefully fail.
final class Weather {
  private final Random random;
  private final ChannelGroup hung = new DefaultChannelGroup(ImmediateEventExecutor.INSTANCE);
  private final Map<Fault, Integer> strikes = new EnumMap<>(Fault.class);
  private Fault current = Fault.NONE;
  private boolean hasStruck;

  Weather(long seed) {
    random = new Random(seed);
  }

  void set(Fault fault) {
    current = fault;
    hasStruck = false;
  }

  /** A fault always strikes its first request, so that a short run meets the rare ones too. */
  boolean strikes(Fault fault) {
    if (fault != current || (hasStruck && random.nextDouble() >= fault.share)) {
      return false;
    }
    hasStruck = true;
    strikes.merge(fault, 1, Integer::sum);
    return true;
  }

  boolean toss() {
    return random.nextBoolean();
  }

  /** Leaves the connection open and silent, for the client's own deadline to end. */
  void hang(Channel connection) {
    hung.add(connection);
  }

  void drop(Channel connection) {
    connection.close();
  }

  /** A hung connection is a fault still under way. */
  void endHangs() {
    hung.close();
  }

  Map<Fault, Integer> strikesSoFar() {
    return new EnumMap<>(strikes);
  }
}
