package dev.sluice.bench.peer;

import dev.sluice.bench.standin.Route;
import tools.jackson.databind.json.JsonMapper;

/**
 * What a peer is told, as one JSON argument.
 *
 * @param route where messages come from and go
 * @param sqsUrl where SQS is
 * @param queueUrl the queue to drain
 * @param endpointUrl where to POST each body, or the service that holds the destination
 * @param destination the URL of the queue, or the ARN of the topic, to publish to
 * @param bodyBytes the size of the bodies that a publisher makes
 * @param region the region to sign for
 * @param tuned false to leave the library's own settings as they come
 * @param concurrency the most requests at the endpoint at once
 * @param held how many messages to hold at once, which sets the number of pollers
 */
public record PeerSettings(
    Route route,
    String sqsUrl,
    String queueUrl,
    String endpointUrl,
    String destination,
    int bodyBytes,
    String region,
    boolean tuned,
    int concurrency,
    int held) {

  static PeerSettings parse(String json) {
    return JsonMapper.shared().readValue(json, PeerSettings.class);
  }

  public String toJson() {
    return JsonMapper.shared().writeValueAsString(this);
  }
}
