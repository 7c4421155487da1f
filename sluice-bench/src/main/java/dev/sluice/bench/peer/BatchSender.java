package dev.sluice.bench.peer;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.http.crt.AwsCrtHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sns.model.PublishBatchRequestEntry;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;

/** Sends one batch to the destination queue or topic, and throws unless all of it is taken. */
interface BatchSender {
  void send(List<String> bodies);

  static BatchSender to(PeerSettings settings, int connections) {
    var endpoint = URI.create(settings.endpointUrl());
    var region = Region.of(settings.region());
    var transport = AwsCrtHttpClient.builder().maxConcurrency(connections);
    if (settings.route().endsAtTopic()) {
      SnsClient sns =
          SnsClient.builder()
              .endpointOverride(endpoint)
              .region(region)
              .httpClientBuilder(transport)
              .build();
      return bodies -> publish(sns, settings.destination(), bodies);
    }
    SqsClient sqs =
        SqsClient.builder()
            .endpointOverride(endpoint)
            .region(region)
            .httpClientBuilder(transport)
            .build();
    return bodies -> send(sqs, settings.destination(), bodies);
  }

  private static void send(SqsClient sqs, String url, List<String> bodies) {
    var entries = new ArrayList<SendMessageBatchRequestEntry>();
    for (String body : bodies) {
      entries.add(
          SendMessageBatchRequestEntry.builder()
              .id(Integer.toString(entries.size()))
              .messageBody(body)
              .build());
    }
    requireNone(sqs.sendMessageBatch(request -> request.queueUrl(url).entries(entries)).failed());
  }

  private static void publish(SnsClient sns, String arn, List<String> bodies) {
    var entries = new ArrayList<PublishBatchRequestEntry>();
    for (String body : bodies) {
      entries.add(
          PublishBatchRequestEntry.builder()
              .id(Integer.toString(entries.size()))
              .message(body)
              .build());
    }
    requireNone(
        sns.publishBatch(request -> request.topicArn(arn).publishBatchRequestEntries(entries))
            .failed());
  }

  private static void requireNone(List<?> failed) {
    if (!failed.isEmpty()) {
      throw new IllegalStateException("entries failed: " + failed);
    }
  }
}
