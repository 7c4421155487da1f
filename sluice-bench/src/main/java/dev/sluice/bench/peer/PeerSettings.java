package dev.sluice.bench.peer;

import tools.jackson.databind.json.JsonMapper;

/**
 * What a peer is told, as one JSON argument.
 *
 * @param sqsUrl where SQS is
 * @param queueUrl the queue to drain
 * @param endpointUrl where to POST each body
 * @param region the region to sign for
 * @param tuned false to leave the library's own settings as they come
 * @param concurrency the most requests at the endpoint at once
 * @param held how many messages to hold at once, which sets the number of pollers
 */
public record PeerSettings(
    String sqsUrl,
    String queueUrl,
    String endpointUrl,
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
