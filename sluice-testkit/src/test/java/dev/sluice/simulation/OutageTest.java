package dev.sluice.simulation;

import static dev.sluice.internal.Time.MILLISECOND;
import static dev.sluice.internal.Time.SECOND;
import static dev.sluice.simulation.SimulatedSink.accepting;
import static dev.sluice.simulation.SimulatedSink.answering;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Fault;
import dev.sluice.Outcome;
import dev.sluice.SinkLimits;
import dev.sluice.SinkRecord;
import dev.sluice.internal.ledger.Settings;
import dev.sluice.testkit.QueueModel.Stored;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** An outage is not poison, and poison is not an outage. Every time is on the manual clock. */
class OutageTest {
  private static final long QUICK = 20 * MILLISECOND;
  private static final SinkLimits TEN = SinkLimits.single(10);
  private static final SinkLimits ARRAYS =
      SinkLimits.atomicBatches(100, 1 << 20, Duration.ofSeconds(1));

  /** How every write fails for now, if it does. */
  private Fault outage;

  private SimulatedSink sink(SinkLimits limits, Fault ofBad, IntPredicate bad) {
    return new SimulatedSink(
        limits,
        () -> outage == Fault.IN_DOUBT ? 30 * SECOND : QUICK,
        records -> {
          Fault fault =
              outage == null && records.stream().mapToInt(OutageTest::number).anyMatch(bad)
                  ? ofBad
                  : outage;
          return Collections.nCopies(
              records.size(), fault == null ? Outcome.ack() : Outcome.failure(fault, "injected"));
        });
  }

  private SimulatedSink healthy(SinkLimits limits) {
    return sink(limits, null, n -> false);
  }

  private static int number(SinkRecord record) {
    return Integer.parseInt(record.message().text());
  }

  @ParameterizedTest
  @CsvSource({
    "UNAVAILABLE, false, false", "TRANSIENT, false, false", "UNEXPLAINED, false, false",
        "IN_DOUBT, false, false",
    "UNAVAILABLE, true, false", "TRANSIENT, true, false", "UNAVAILABLE, false, true",
        "TRANSIENT, false, true",
    "TRANSIENT, true, true"
  })
  void twoMinutesDownSendNothingToDeadLettersAndFlowIsSoonBack(
      Fault fault, boolean fifo, boolean arrays) {
    SimulatedSink sink = healthy(arrays ? ARRAYS : TEN);
    World world = fifo ? World.fifo(sink) : World.standard(sink);
    world.visibility = Duration.ofSeconds(5);
    world.sqs.queue.maxReceiveCount(3);
    world.acceptDeadLetters();
    world.sendNumbered(1000, 50);
    outage = fault;
    world.start();
    world.runFor(120);
    outage = null;
    world.runFor(15);
    assertThat(world.remaining()).hasSizeLessThan(200);

    world.drain();
    assertThat(world.sqs.queue.redriven()).isEmpty();
    assertThat(world.deadLettered).isEmpty();
    assertThat(world.notices)
        .hasSize(2)
        .satisfiesExactly(
            line -> assertThat(line).startsWith("paused"),
            line -> assertThat(line).startsWith("resumed after"));
  }

  @Test
  void whilePausedLittleIsReceivedAndProbesAreAtMostTenSecondsApart() {
    World world = World.standard(healthy(TEN));
    world.sendNumbered(1000, 1);
    outage = Fault.UNAVAILABLE;
    world.start();
    world.runFor(600);

    assertThat(world.hidden()).hasSizeLessThan(100);
    assertThat(world.writes).hasSizeLessThan(230);
    for (int i = 1; i < world.writes.size(); i++) {
      assertThat(world.writes.get(i).at() - world.writes.get(i - 1).at())
          .isLessThanOrEqualTo(10 * SECOND);
    }
  }

  @Test
  void aDestinationThatComesBackIsRampedUpTo() {
    World world = World.standard(healthy(SinkLimits.single(100)));
    world.sendNumbered(5000, 1);
    outage = Fault.UNAVAILABLE;
    world.start();
    world.runFor(30);
    outage = null;
    world.writes.clear();
    world.drain();

    long first = world.writes.getFirst().at();
    assertThat(world.writes)
        .filteredOn(write -> write.at() < first + 4 * QUICK)
        .hasSizeLessThan(10);
    assertThat(world.writes.getLast().at() - first).isLessThan(1500 * MILLISECOND);
  }

  @ParameterizedTest
  @CsvSource({
    "TRANSIENT, 10, false",
    "REFUSED, 10, false",
    "TRANSIENT, 1, false",
    "TRANSIENT, 10, true"
  })
  void twoHundredBadMessagesAtTheHeadDoNotHoldUpTheGoodOnes(
      Fault fault, int concurrency, boolean fifo) {
    SimulatedSink sink = sink(SinkLimits.single(concurrency), fault, n -> n < 200);
    World world = fifo ? World.fifo(sink) : World.standard(sink);
    world.sendNumbered(400, 400);
    world.start();
    world.runFor(concurrency == 1 ? 20 : fifo ? 12 : 3);

    assertThat(world.remaining())
        .extracting(Stored::body)
        .hasSize(200)
        .allMatch(body -> Integer.parseInt(body) < 200);
  }

  @ParameterizedTest
  @EnumSource(names = {"TRANSIENT", "REFUSED"})
  void afterThePauseTheBadMessagesAreAtFaultAndBecomeDeadLetters(Fault fault) {
    World world = World.standard(sink(TEN, fault, n -> n < 200));
    world.acceptDeadLetters();
    world.sendNumbered(400, 1);
    world.start();
    world.drain();

    assertThat(world.deadLettered).hasSize(200);
    assertThat(world.notices).hasSize(2);
  }

  @Test
  void oneBadMessageInTwentyPausesNothing() {
    World world = World.standard(sink(TEN, Fault.TRANSIENT, n -> n % 20 == 0));
    world.sqs.queue.maxReceiveCount(3);
    world.sendNumbered(1000, 1);
    world.start();
    world.runFor(120);

    assertThat(world.notices).isEmpty();
    assertThat(world.sqs.queue.redriven()).hasSize(50);
    assertThat(world.remaining()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"TRANSIENT, 3", "TRANSIENT, 100", "REFUSED, 100", "UNAVAILABLE, 100"})
  void theOthersInABadMessagesArrayAreNotBlamed(Fault fault, int messages) {
    World world = World.standard(sink(ARRAYS, fault, n -> n == 1));
    world.acceptDeadLetters().maxAttempts = 1;
    world.sendNumbered(messages, 1);
    world.start();
    world.runFor(60);

    assertThat(world.deadLettered).containsExactly("m1");
    assertThat(world.remaining()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"false", "true"})
  void anEndpointThatRefusesEverythingDoesNotEmptyTheQueueIntoDeadLetters(boolean arrays) {
    World world = World.standard(healthy(arrays ? ARRAYS : TEN));
    world.acceptDeadLetters();
    world.sendNumbered(1000, 1);
    outage = Fault.REFUSED;
    world.start();
    world.runFor(1800);
    assertThat(world.deadLettered).hasSize(9);

    outage = null;
    world.drain();
    assertThat(world.deadLettered).hasSize(9);
  }

  @Test
  void oneStraySuccessInAnOutageSpendsNoReceive() {
    World world = World.standard(healthy(TEN.withRetries(3)));
    world.sendNumbered(100, 1);
    outage = Fault.UNAVAILABLE;
    SimulatedRelay relay = world.start();
    world.runFor(60);
    int writes = world.writes.size();
    outage = null;
    world.clock.runUntil(Long.MAX_VALUE, () -> world.writes.size() > writes);
    outage = Fault.UNAVAILABLE;
    world.runFor(60);
    outage = null;
    world.drain();

    assertThat(relay.engine.stats().received()).isEqualTo(100);
  }

  @Test
  void aDestinationThatDropsEveryConnectionIsProbedWithBackoff() {
    World world =
        World.standard(answering(TEN, QUICK, record -> Outcome.failure(Fault.IN_DOUBT, "reset")));
    world.sendNumbered(1000, 1);
    world.start();
    world.runFor(4);

    assertThat(world.writes).hasSizeLessThan(20);
  }

  @Test
  void aThrowOverOneMessageOfABatchCondemnsNoOther() {
    World world = World.fifo(sink(SinkLimits.batches(10, 10), Fault.UNEXPLAINED, n -> n == 1));
    world.acceptDeadLetters();
    world.sendNumbered(4, 4);
    world.start();
    world.drain();

    assertThat(world.deadLettered).containsExactly("m1");
  }

  @Test
  void aGoodFifoGroupThatSharesItsBatchesWithABadOneEndsThePause() {
    World world = World.fifo(sink(ARRAYS, Fault.TRANSIENT, n -> n == 0));
    for (int n = 0; n < 10; n++) {
      world.send(Integer.toString(n), n < 7 ? "bad" : "good");
    }
    world.start();
    world.runFor(10);

    assertThat(world.remaining()).extracting(Stored::group).containsOnly("bad");
  }

  @Test
  void anOutageThatEndsOnABadFifoHeadDoesNotGoOnForEver() {
    World world = World.fifo(sink(TEN, Fault.REFUSED, n -> n == 0));
    world.acceptDeadLetters();
    world.sendNumbered(5, 1);
    outage = Fault.UNAVAILABLE;
    world.start();
    world.runFor(60);
    outage = null;
    world.drain();

    assertThat(world.deadLettered).containsExactly("m0");
  }

  @Test
  void moreBadMessagesThanMemoryHoldsAreSetAsideUntilAGoodOneIsReached() {
    List<SimulatedSink> sinks = List.of(sink(TEN, Fault.TRANSIENT, n -> n < 60));
    World world = new World(new SplittableRandom(1), false, sinks, 10_000, 0);
    world.sendNumbered(100, 1);
    world.start();
    world.runFor(600);

    assertThat(world.remaining()).hasSize(60);
  }

  @Test
  void badMessagesInARowInTheOnlyFifoGroupDelayItButDoNotWedgeIt() {
    World world = World.fifo(sink(TEN, Fault.TRANSIENT, n -> n < 6));
    world.acceptDeadLetters();
    world.sendNumbered(20, 1);
    world.start();
    world.drain();

    assertThat(world.deadLettered).hasSize(6);
    assertThat(world.seconds()).isBetween(1800.0, 1900.0);
  }

  @Test
  void aTenSecondBlipIsOutlastedEvenByALoneMessage() {
    World world = World.standard(healthy(TEN));
    world.sqs.queue.maxReceiveCount(5);
    world.sendNumbered(1, 1);
    outage = Fault.TRANSIENT;
    world.start();
    world.runFor(10);
    outage = null;
    world.drain();

    assertThat(world.sqs.queue.redriven()).isEmpty();
  }

  @Test
  void aHandlersOwnOutcomesNeverPause() {
    List<Outcome> own = List.of(Outcome.retryAfter(Duration.ofHours(1)), Outcome.reject("bad"));
    World world = World.standard(answering(TEN, QUICK, record -> own.get(number(record) % 2)));
    world.sendNumbered(1000, 1);
    world.start();
    world.runFor(3);

    assertThat(world.written()).hasSize(1000);
    assertThat(world.notices).isEmpty();
  }

  @Test
  void whileOneOfTwoSinksIsDownOnlyThatOneIsRetried() {
    World world = World.standard(accepting(ARRAYS, QUICK), healthy(TEN));
    world.sendNumbered(500, 1);
    outage = Fault.UNAVAILABLE;
    world.start();
    world.runFor(60);
    outage = null;
    world.drain();

    assertThat(
            world.writes.stream()
                .filter(write -> write.sink() == 0)
                .flatMap(write -> write.records().stream()))
        .hasSize(500);
  }

  @Test
  void theThresholdAndTheGapCanBeSet() {
    World world = World.standard(healthy(SinkLimits.single(2)));
    world.pausing = new Settings.Pausing(1, Duration.ofSeconds(60));
    world.sendNumbered(1, 1);
    outage = Fault.TRANSIENT;
    world.start();
    world.runFor(600);

    assertThat(world.notices).hasSize(1);
    assertThat(world.writes).filteredOn(write -> write.at() > 300 * SECOND).hasSizeBetween(5, 6);
  }
}
