package dev.sluice.bench.standin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.crt.AwsCrtHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sns.model.PublishBatchRequestEntry;
import software.amazon.awssdk.services.sns.model.PublishBatchResponse;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.BatchRequestTooLongException;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchResponse;
import software.amazon.awssdk.services.sqs.model.SqsException;

/** The routes with no HTTP endpoint, over the wire with the real SDK, which checks digests. */
class RoutesTest {
  private final Bodies bodies = new Bodies(1024);
  private final List<String> carelessBatch =
      List.of(bodies.text(0), bodies.text(1), bodies.text(0), bodies.text(2).replace("EUR", "USD"));

  @AutoClose private StandIn standIn;
  @AutoClose private final SdkHttpClient http = AwsCrtHttpClient.create();

  @Test
  void aHandlerMayDeleteWhatItReceived() {
    try (SqsClient sqs = source()) {
      delete(sqs, receive(sqs).receiptHandle());
    }

    assertThat(faults()).isEmpty();
    assertThat(standIn.takeTally())
        .extracting(Tally::delivered, Tally::deleted)
        .containsExactly(1L, 1L);
  }

  @Test
  void catchesASecondReceiveUntilTheStop() {
    try (SqsClient sqs = source()) {
      release(sqs, receive(sqs));
      release(sqs, receive(sqs));
      standIn.expectStop();
      receive(sqs);
    }

    assertThat(faults()).containsExactly("1 repeated");
  }

  @Test
  void catchesDeletesOfWhatWasNeverReceived() {
    try (SqsClient sqs = source()) {
      delete(sqs, new Receipt(7, 1).handle());
      assertThatThrownBy(() -> delete(sqs, "nonsense")).isInstanceOf(SqsException.class);
    }

    assertThat(faults()).containsExactly("1 lost", "1 unknown");
  }

  @Test
  void aQueueCatchesRepeatedAndAlteredMessages() {
    SendMessageBatchResponse reply = send(carelessBatch);

    assertThat(reply.successful()).extracting(entry -> entry.id()).containsExactly("0", "1", "2");
    assertThat(reply.failed()).extracting(entry -> entry.id()).containsExactly("3");
    assertThat(faults()).containsExactly("1 repeated", "1 altered");
  }

  @Test
  void aQueueRefusesABatchOfTooManyBytes() {
    String half = "x".repeat(512 * 1024);

    assertThatThrownBy(() -> send(List.of(half, half, "x")))
        .isInstanceOf(BatchRequestTooLongException.class);
  }

  @Test
  void aTopicCatchesRepeatedAndAlteredMessages() {
    Addresses addresses = start(Route.PUBLISHER_TO_TOPIC);
    String arn = addresses.destination();
    List<PublishBatchRequestEntry> entries =
        IntStream.range(0, carelessBatch.size())
            .mapToObj(
                i ->
                    PublishBatchRequestEntry.builder()
                        .id("" + i)
                        .message(carelessBatch.get(i))
                        .build())
            .toList();

    try (SnsClient sns = client(SnsClient.builder().httpClient(http), addresses.endpointUrl())) {
      PublishBatchResponse reply =
          sns.publishBatch(request -> request.topicArn(arn).publishBatchRequestEntries(entries));

      assertThat(reply.successful()).extracting(entry -> entry.id()).containsExactly("0", "1", "2");
      assertThat(reply.failed()).extracting(entry -> entry.id()).containsExactly("3");
      assertThat(sns.getTopicAttributes(request -> request.topicArn(arn)).attributes())
          .containsEntry("TopicArn", arn);
    }
    assertThat(faults()).containsExactly("1 repeated", "1 altered");
  }

  private SendMessageBatchResponse send(List<String> batch) {
    Addresses addresses = start(Route.PUBLISHER_TO_QUEUE);
    List<SendMessageBatchRequestEntry> entries =
        IntStream.range(0, batch.size())
            .mapToObj(
                i ->
                    SendMessageBatchRequestEntry.builder()
                        .id("" + i)
                        .messageBody(batch.get(i))
                        .build())
            .toList();
    try (SqsClient sqs = client(SqsClient.builder().httpClient(http), addresses.endpointUrl())) {
      return sqs.sendMessageBatch(
          request -> request.queueUrl(addresses.destination()).entries(entries));
    }
  }

  private Addresses start(Route route) {
    standIn = new StandIn(Conditions.NO_DELAYS.withRoute(route), 10);
    return standIn.addresses();
  }

  private SqsClient source() {
    return client(SqsClient.builder().httpClient(http), start(Route.QUEUE_TO_HANDLER).sqsUrl());
  }

  private Message receive(SqsClient sqs) {
    return sqs.receiveMessage(request -> request.queueUrl(standIn.addresses().queueUrl()))
        .messages()
        .getFirst();
  }

  private void release(SqsClient sqs, Message message) {
    sqs.changeMessageVisibility(
        request ->
            request
                .queueUrl(standIn.addresses().queueUrl())
                .receiptHandle(message.receiptHandle())
                .visibilityTimeout(0));
  }

  private void delete(SqsClient sqs, String handle) {
    sqs.deleteMessage(
        request -> request.queueUrl(standIn.addresses().queueUrl()).receiptHandle(handle));
  }

  private List<String> faults() {
    return standIn.faults().stream().map(fault -> fault.substring(0, fault.indexOf(" ("))).toList();
  }

  private static <B extends AwsClientBuilder<B, C>, C> C client(B builder, String url) {
    return builder
        .endpointOverride(URI.create(url))
        .region(Region.of(Addresses.REGION))
        .credentialsProvider(AnonymousCredentialsProvider.create())
        .build();
  }
}
