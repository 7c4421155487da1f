package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class SqsQueueTest {
  private final SqsQueue queue = SqsQueue.of("orders");

  @Test
  void dotsInANameBecomeHyphensButForTheFifoSuffix() {
    assertThat(SqsQueue.of("shop.orders.fifo").name()).isEqualTo("shop-orders.fifo");
  }

  @Test
  void aSetterLeavesTheOriginalAsItWas() {
    assertThat(queue.batch(3).options().batch).isEqualTo(3);
    assertThat(queue.options().batch).isEqualTo(10);
  }

  @Test
  void aBadValueIsRefusedAtOnceAndByName() {
    Map<String, ThrowingCallable> cases =
        Map.ofEntries(
            Map.entry("its name", () -> SqsQueue.of("")),
            Map.entry("80 letters", () -> SqsQueue.of("arn:aws:sqs:eu-west-1:1:orders")),
            Map.entry("waitTime", () -> queue.waitTime(Duration.ofSeconds(21))),
            Map.entry("batch", () -> queue.batch(11)),
            Map.entry("visibility", () -> queue.visibility(Duration.ofHours(13))),
            Map.entry("concurrency", () -> queue.concurrency(0)),
            Map.entry("handlerDeadline", () -> queue.handlerDeadline(Duration.ZERO)),
            Map.entry("attempts", () -> queue.redrive("dead", 0)),
            Map.entry("both be FIFO", () -> queue.redrive("dead.fifo", 3)),
            Map.entry("its own", () -> queue.redrive("orders", 3)),
            Map.entry("needs a name", () -> SqsQueue.of("http://localhost/1/q").createIfMissing()));

    cases.forEach(
        (text, call) ->
            assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(text));
  }
}
