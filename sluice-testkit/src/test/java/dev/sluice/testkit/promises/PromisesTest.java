package dev.sluice.testkit.promises;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each checker must be able to fail. */
class PromisesTest {
  private final Promises promises = new Promises(2, 100);

  @BeforeEach
  void sendTwoOfOneGroup() {
    promises.sent(new Sent("first", "g", List.of("a")));
    promises.sent(new Sent("second", "g", List.of("b")));
  }

  private void confirm(int sink, String... records) {
    promises.writeStarted(sink, List.of(records));
    promises.writeEnded(sink, List.of(records), List.of(records));
  }

  private void assertBreach(String text) {
    assertThatThrownBy(promises::verify).hasMessageStartingWith(text);
  }

  @Test
  void anOrderlyRunWithAnExcusedRepeatPasses() {
    confirm(0, "a", "b");
    confirm(1, "a");
    promises.mayRepeat("first");
    confirm(0, "a");
    promises.deleted("first");

    assertThatCode(promises::verify).doesNotThrowAnyException();
  }

  @Test
  void aDeleteBeforeTheLastSinkHasConfirmedIsALoss() {
    confirm(0, "a");
    promises.deleted("first");
    assertBreach("lost");
  }

  @Test
  void aSecondDeliveryIsARepeat() {
    confirm(0, "a");
    confirm(0, "a");
    assertBreach("repeated");
  }

  @Test
  void aFollowerBesideItsHeadIsOutOfOrder() {
    promises.writeStarted(0, List.of("a"));
    promises.writeStarted(0, List.of("b"));
    assertBreach("out of order");
  }

  @Test
  void aBatchThatConfirmsAFollowerButNotItsHeadIsOutOfOrder() {
    promises.writeStarted(0, List.of("a", "b"));
    promises.writeEnded(0, List.of("a", "b"), List.of("b"));
    assertBreach("out of order");
  }

  @Test
  void aRecordThatWasNeverSentIsAChange() {
    confirm(0, "a ");
    assertBreach("changed");
  }

  @Test
  void holdingMoreThanTheLimitIsUnbounded() {
    promises.holding(101);
    assertBreach("unbounded");
  }
}
