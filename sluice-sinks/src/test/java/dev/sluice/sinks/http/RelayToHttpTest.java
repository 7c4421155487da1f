package dev.sluice.sinks.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Relay;
import dev.sluice.testkit.RecordingEndpoint;
import dev.sluice.testkit.RecordingEndpoint.Response;
import dev.sluice.testkit.SqsExtension;
import dev.sluice.testkit.TestQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SqsExtension.class)
class RelayToHttpTest {
  private final AtomicInteger requests = new AtomicInteger();

  @Test
  void aSpellOf404AndThenOf403LosesNothingAndSpendsNoReceive(TestQueue queue) throws Exception {
    queue.send(IntStream.range(0, 40).mapToObj(Integer::toString).toArray(String[]::new));
    try (RecordingEndpoint endpoint =
            RecordingEndpoint.start(
                request -> {
                  int nth = requests.incrementAndGet();
                  return Response.status(nth <= 7 ? 404 : nth <= 14 ? 403 : 200);
                });
        HttpSink sink = HttpSink.builder(endpoint.url()).build();
        Relay relay = queue.broker().relay(queue.queue()).to(sink).start()) {
      queue.awaitEmpty();

      assertThat(endpoint.accepted()).hasSize(40).doesNotHaveDuplicates();
      assertThat(relay.stats().received()).isEqualTo(40);
    }
  }

  @Test
  void aPostThatMayHaveLandedComesAgainThroughTheQueueWithTheSameKey(TestQueue queue)
      throws Exception {
    queue.send("1");
    try (RecordingEndpoint endpoint =
            RecordingEndpoint.start(
                request ->
                    requests.incrementAndGet() == 1 ? Response.HANG_UP : Response.status(200));
        HttpSink sink = HttpSink.builder(endpoint.url()).maxRetries(5).build();
        Relay relay = queue.broker().relay(queue.queue()).to(sink).start()) {
      queue.awaitEmpty();

      assertThat(relay.stats().received()).isEqualTo(2);
      assertThat(
              endpoint.requests().stream()
                  .map(request -> request.header("Idempotency-Key"))
                  .distinct())
          .hasSize(1);
    }
  }
}
