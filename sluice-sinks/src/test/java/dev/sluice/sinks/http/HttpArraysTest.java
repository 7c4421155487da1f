package dev.sluice.sinks.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Sink;
import dev.sluice.testkit.RecordingEndpoint;
import dev.sluice.testkit.SinkContract;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.json.JsonMapper;

class HttpArraysTest implements SinkContract {
  @AutoClose private final RecordingEndpoint endpoint = RecordingEndpoint.start();
  @AutoClose private final HttpSink sink = HttpSink.builder(endpoint.url()).arrays(100).build();

  @Override
  public Sink sink() {
    return sink;
  }

  /** Cuts the elements out as text, since parsing them would hide a rewrite. */
  @Override
  public List<String> arrived() {
    List<String> elements = new ArrayList<>();
    for (String array : endpoint.accepted()) {
      try (JsonParser parser = JsonMapper.shared().createParser(array.toCharArray())) {
        parser.nextToken();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          int from = (int) parser.currentTokenLocation().getCharOffset();
          parser.skipChildren().finishToken();
          elements.add(array.substring(from, (int) parser.currentLocation().getCharOffset()));
        }
      }
    }
    return elements;
  }

  @Override
  public void breakDestination() {
    endpoint.close();
  }

  @Test
  void anArrayHasNoIdempotencyKeyAndIsBoundedInAgeAndBytes() throws Exception {
    SinkContract.write(sink, List.of("1", " {} "));

    assertThat(endpoint.accepted()).containsExactly("[1, {} ]");
    assertThat(endpoint.requests().getFirst().header("Idempotency-Key")).isNull();
    assertThat(sink.limits().batchAge()).isEqualTo(Duration.ofSeconds(1));
    assertThat(sink.limits().batchBytes()).isLessThan(5_000_000);
  }
}
