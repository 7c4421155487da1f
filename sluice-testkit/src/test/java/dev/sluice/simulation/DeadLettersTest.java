package dev.sluice.simulation;

import static dev.sluice.internal.Time.MILLISECOND;
import static dev.sluice.simulation.SimulatedSink.answering;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sluice.Fault;
import dev.sluice.Outcome;
import dev.sluice.SinkLimits;
import dev.sluice.Summary;
import dev.sluice.internal.DeadLetterOptions;
import dev.sluice.internal.ledger.DeadLetterPolicy.Case;
import dev.sluice.testkit.QueueModel.Stored;
import java.time.Duration;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When a message becomes a dead letter. Every time is on the manual clock. */
class DeadLettersTest {
  private static final long QUICK = 10 * MILLISECOND;
  private static final SinkLimits TEN = SinkLimits.single(10);
  private static final SinkLimits ARRAYS = SinkLimits.atomicBatches(100, 1 << 20, Duration.ZERO);
  private static final Outcome REFUSED = new Outcome.Failure(Fault.REFUSED, "HTTP 422", null, 422);
  private static final Outcome BROKEN = new Outcome.Failure(Fault.TRANSIENT, "HTTP 500", null, 500);

  private static SimulatedSink failing(SinkLimits limits, Outcome outcome, String... bodies) {
    Set<String> bad = Set.of(bodies);
    return new SimulatedSink(
        limits,
        () -> QUICK,
        records ->
            Collections.nCopies(
                records.size(),
                records.stream().anyMatch(record -> bad.contains(record.message().text()))
                    ? outcome
                    : Outcome.ack()));
  }

  @Test
  void aRejectedOrUndecodableMessageGoesAtOnceWithItsReason() {
    World world = World.standard(failing(TEN, REFUSED, "1"));
    world.acceptDeadLetters();
    world.idleTimeout = Duration.ofSeconds(1);
    world.sendNumbered(3, 1);
    world.send(" ", null);
    Summary summary = world.finish(world.start());

    assertThat(world.cases)
        .extracting(Case::reason, Case::error, Case::status, Case::attempts)
        .containsExactly(
            tuple("undecodable", "it holds no records", 0, 1),
            tuple("rejected", "HTTP 422", 422, 1));
    assertThat(summary.succeeded()).isTrue();
    assertThat(summary.stats().deadLettered()).isEqualTo(2);
    assertThat(world.remaining()).isEmpty();
  }

  @Test
  void anyOtherGoesAfterItsAttempts() {
    World world = World.standard(failing(TEN.withRetries(1), BROKEN, "0"));
    world.acceptDeadLetters().maxAttempts = 3;
    world.sendNumbered(1, 1);
    world.start();
    world.drain();

    assertThat(world.written()).hasSize(6);
    assertThat(world.cases)
        .extracting(Case::reason, Case::status, Case::attempts)
        .containsExactly(tuple("exhausted", 500, 3));
  }

  @Test
  void delaysThatAHandlerAskedForAreNotAttempts() {
    World world =
        World.standard(
            answering(
                TEN,
                QUICK,
                record -> record.message().receiveCount() <= 10 ? Outcome.requeue() : BROKEN));
    world.acceptDeadLetters();
    world.sendNumbered(1, 1);
    world.start();
    world.drain();

    assertThat(world.written()).hasSize(15);
  }

  @Test
  void receivesByOthersCountOnlyOnceItHasFailedTwiceHere() {
    World world = World.standard(failing(TEN, BROKEN, "0"));
    world.acceptDeadLetters();
    world.sendNumbered(1, 1);
    for (int i = 0; i < 6; i++) {
      world.sqs.queue.receive(1, 0, 0);
    }
    world.start();
    world.drain();

    assertThat(world.written()).hasSize(2);
  }

  @Test
  void whileTheDeadLetterSinkIsDownTheMessageStaysAndTheRestFlow() {
    AtomicBoolean down = new AtomicBoolean(true);
    World world =
        World.standard(
            answering(
                TEN,
                QUICK,
                record -> record.message().text().endsWith("0") ? REFUSED : Outcome.ack()));
    world.deadLetters =
        new DeadLetterOptions(
            answering(
                TEN,
                QUICK,
                record -> down.get() ? Outcome.failure(Fault.UNAVAILABLE, "down") : Outcome.ack()));
    world.sendNumbered(500, 1);
    world.start();
    world.runFor(30);
    assertThat(world.remaining()).hasSize(50);

    down.set(false);
    world.drain();
    assertThat(world.deadLettered).hasSize(50);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFifoGroupGoesOnPastADeadLetterAndItsFollowersSpendNoReceive(boolean arrays) {
    World world = World.fifo(failing(arrays ? ARRAYS : TEN, BROKEN, "1"));
    world.visibility = Duration.ofMinutes(15);
    world.acceptDeadLetters();
    world.sendNumbered(10, 1);
    SimulatedRelay relay = world.start();
    world.runFor(15);

    assertThat(world.deadLettered).containsExactly("m1");
    assertThat(world.remaining()).isEmpty();
    assertThat(relay.engine.stats().received()).isEqualTo(10);
  }

  @Test
  void aFifoGroupCanBeHeldInsteadWithAnAlertWhileOtherGroupsGoOn() {
    World world = World.fifo(failing(TEN, REFUSED, "0"));
    world.acceptDeadLetters().holdsGroups = true;
    world.sendNumbered(4, 2);
    world.start();
    world.runFor(600);

    assertThat(world.remaining()).extracting(Stored::body).containsExactly("0", "2");
    assertThat(world.written()).doesNotContain("2");
    assertThat(world.notices)
        .isNotEmpty()
        .allMatch(line -> line.contains("m0 holds up its group") && line.contains("redrive"));
  }

  @Test
  void goingOverTheTotalBudgetEndsTheRelayAndLeavesTheMessage() {
    World world = World.standard(failing(TEN, REFUSED, "10", "30", "50"));
    world.acceptDeadLetters().maxInAll = 2;
    world.sendNumbered(500, 1);

    assertThat(world.finish(world.start()).problem()).get().asString().contains("budget of 2");
    assertThat(world.deadLettered).containsExactly("m10", "m30");
    assertThat(world.remaining()).extracting(Stored::body).contains("50");
  }

  @Test
  void thePageBudgetBeginsAnewWithEachPage() {
    World world = World.standard(failing(TEN, REFUSED, "10", "150", "250", "270"));
    DeadLetterOptions options = world.acceptDeadLetters();
    options.maxInAPage = 1;
    options.page = 100;
    world.sendNumbered(500, 1);

    assertThat(world.finish(world.start()).problem()).isPresent();
    assertThat(world.deadLettered).containsExactly("m10", "m150", "m250");
  }

  @Test
  void aRunInWhichTheDestinationAcceptedNothingHasFailed() {
    World world = World.standard(failing(TEN, REFUSED, "0", "1"));
    world.acceptDeadLetters();
    world.maxMessages = 2;
    world.sendNumbered(2, 1);

    assertThat(world.finish(world.start()).problem()).get().asString().contains("accepted nothing");
  }

  @Test
  void aStopFinishesTheDeadLettersThatItHasBegun() {
    World world = World.standard(failing(TEN, REFUSED, "0"));
    world.acceptDeadLetters();
    world.sendNumbered(1, 1);
    SimulatedRelay relay = world.start();
    world.runFor(0.015);
    relay.stop();

    assertThat(world.finish(relay).stats().deadLettered()).isEqualTo(1);
    assertThat(world.remaining()).isEmpty();
  }
}
