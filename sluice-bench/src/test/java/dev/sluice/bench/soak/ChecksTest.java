package dev.sluice.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ChecksTest {
  private final Books books = new Books(4, 2);

  @Test
  void aCleanRunPasses() {
    deliver(0, 1, 3, 2);
    books.askedToDelete(0);

    assertThat(List.of(books.nothingLost(), books.inOrder(), books.repeatsBounded()))
        .allMatch(Check::holds);
  }

  @Test
  void aMessageThatNeverArrivesIsLost() {
    deliver(0, 1, 2);

    assertThat(books.nothingLost().holds()).isFalse();
  }

  @Test
  void aDeleteBeforeTheConfirmationIsALossEvenIfTheMessageArrives() {
    books.delivered(0);
    books.askedToDelete(0);
    deliver(0, 1, 2, 3);

    assertThat(books.nothingLost().holds()).isFalse();
  }

  @Test
  void anAlteredBodyIsALoss() {
    deliver(0, 1, 2, 3);
    books.deliveredAltered();

    assertThat(books.nothingLost().holds()).isFalse();
  }

  @Test
  void aFirstDeliveryMustWaitForTheConfirmationAheadOfIt() {
    books.delivered(0);
    deliver(2);

    assertThat(books.inOrder().holds()).isFalse();
  }

  @Test
  void aKillExcusesOneRepeatOfWhatThatProcessHeld() {
    books.received(0, "killed");
    books.killed("killed");
    deliver(0, 0);
    assertThat(books.repeatsBounded().holds()).isTrue();

    deliver(0);
    assertThat(books.repeatsBounded().holds()).isFalse();
  }

  @Test
  void aKillDoesNotExcuseWhatWasHeldElsewhereHandedBackOrDeleted() {
    books.received(0, "other");
    books.received(1, "killed");
    books.handedBack(1);
    books.received(2, "killed");
    books.removed(2);
    books.killed("killed");
    deliver(0, 0, 1, 1, 2, 2);

    assertThat(books.repeatsBounded().figures()).contains("bound 0", "[0, 1, 2]");
  }

  @Test
  void anUnansweredRequestExcusesOnlyItsOwnMessage() {
    books.unanswered(0);
    books.unanswered(0);
    deliver(0, 0);
    assertThat(books.repeatsBounded().holds()).isTrue();

    deliver(1, 1);
    assertThat(books.repeatsBounded().holds()).isFalse();
  }

  @Test
  void aRisingFloorIsALeakAndASpikeIsNot() {
    assertThat(Levels.heapIsFlat(List.of(10.0, 11.0, 10.0, 12.0, 30.0, 11.0)).holds()).isTrue();
    assertThat(Levels.heapIsFlat(List.of(10.0, 11.0, 12.0, 13.0, 14.0, 15.0)).holds()).isFalse();
    assertThat(Levels.heapIsFlat(List.of(10.0)).holds()).isFalse();
  }

  @Test
  void intakeMustStopDuringAStall() {
    assertThat(Levels.heldLevelsOff(List.of(10, 30, 30, 30), 100).holds()).isTrue();
    assertThat(Levels.heldLevelsOff(List.of(10, 30, 30, 40), 100).holds()).isFalse();
    assertThat(Levels.heldLevelsOff(List.of(100, 100), 100).holds()).isFalse();
  }

  @Test
  void onlyACalmStopMustExitZeroAndThereMustBeOne() {
    var stops = new Stops();
    stops.add("a", false, 1);
    assertThat(stops.check().holds()).isFalse();

    stops.add("b", true, 0);
    assertThat(stops.check().holds()).isTrue();

    stops.add("c", true, 143);
    assertThat(stops.check().holds()).isFalse();
  }

  @Test
  void oneFailedCheckFailsTheRun() {
    var outcome = new Outcome("", List.of(books.inOrder(), books.nothingLost()));

    assertThat(outcome.passed()).isFalse();
    assertThat(outcome.table()).contains("FAIL  nothing lost");
  }

  @Test
  void aSeedFixesAPlanThatHasEveryFaultAndSparesTheSteadyProcess() {
    List<Step> plan = Step.plan(1, new Random(7));

    assertThat(plan).isEqualTo(Step.plan(1, new Random(7)));
    assertThat(plan).extracting(Step::fault).contains(Fault.values());
    assertThat(plan).extracting(Step::signal).contains(Step.Signal.KILL, Step.Signal.TERM);
    assertThat(plan).extracting(Step::slot).doesNotContain(Fleet.STEADY);
  }

  private void deliver(int... messages) {
    for (int message : messages) {
      books.delivered(message);
      books.confirmed(message);
    }
  }
}
