package dev.sluice.bench.peer;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.http.crt.AwsCrtHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.Message;

/**
 * The floor: virtual threads that each receive ten messages, POST them side by side and delete
 * them. There is no renewal, retry or ordering, and any failure ends the process.
 */
public final class BareLoop {
  private static final int BATCH = 10;

  private BareLoop() {}

  public static void main(String[] args) throws InterruptedException {
    Crash.onUncaughtException();
    var settings = PeerSettings.parse(args[0]);
    int loops = Math.ceilDiv(settings.held(), BATCH);
    var poster = new Poster(settings);
    SqsClient sqs =
        SqsClient.builder()
            .endpointOverride(URI.create(settings.sqsUrl()))
            .region(Region.of(settings.region()))
            .httpClientBuilder(AwsCrtHttpClient.builder().maxConcurrency(loops))
            .build();
    for (int i = 0; i < loops; i++) {
      Thread.startVirtualThread(() -> loop(sqs, settings.queueUrl(), poster));
    }
    Thread.currentThread().join();
  }

  private static void loop(SqsClient sqs, String queueUrl, Poster poster) {
    while (true) {
      List<Message> messages =
          sqs.receiveMessage(
                  request ->
                      request.queueUrl(queueUrl).maxNumberOfMessages(BATCH).waitTimeSeconds(20))
              .messages();
      if (messages.isEmpty()) {
        continue;
      }
      var posts = new CompletableFuture<?>[messages.size()];
      var entries = new ArrayList<DeleteMessageBatchRequestEntry>();
      for (int i = 0; i < posts.length; i++) {
        Message message = messages.get(i);
        posts[i] = poster.post(message.body());
        entries.add(
            DeleteMessageBatchRequestEntry.builder()
                .id(Integer.toString(i))
                .receiptHandle(message.receiptHandle())
                .build());
      }
      CompletableFuture.allOf(posts).join();
      sqs.deleteMessageBatch(request -> request.queueUrl(queueUrl).entries(entries));
    }
  }
}
