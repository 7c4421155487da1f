package dev.sluice.bench.peer;

import dev.sluice.bench.standin.Route;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import software.amazon.awssdk.http.crt.AwsCrtHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.Message;

/**
 * The floor: virtual threads that each receive ten messages, deliver them and delete them. There is
 * no renewal, retry or ordering, and any failure ends the process.
 */
public final class BareLoop {
  private static final int BATCH = 10;

  private BareLoop() {}

  public static void main(String[] args) throws InterruptedException {
    Crash.onUncaughtException();
    var settings = PeerSettings.parse(args[0]);
    int loops = Math.ceilDiv(settings.held(), BATCH);
    Consumer<List<Message>> delivery = delivery(settings, loops);
    SqsClient sqs =
        SqsClient.builder()
            .endpointOverride(URI.create(settings.sqsUrl()))
            .region(Region.of(settings.region()))
            .httpClientBuilder(AwsCrtHttpClient.builder().maxConcurrency(loops))
            .build();
    for (int i = 0; i < loops; i++) {
      Thread.startVirtualThread(() -> loop(sqs, settings.queueUrl(), delivery));
    }
    Thread.currentThread().join();
  }

  private static Consumer<List<Message>> delivery(PeerSettings settings, int loops) {
    if (settings.route() == Route.QUEUE_TO_HANDLER) {
      return messages -> {};
    }
    if (settings.route() == Route.QUEUE_TO_ENDPOINT) {
      var poster = new Poster(settings);
      return messages -> postSideBySide(poster, messages);
    }
    BatchSender sender = BatchSender.to(settings, loops);
    return messages -> sender.send(messages.stream().map(Message::body).toList());
  }

  private static void postSideBySide(Poster poster, List<Message> messages) {
    var posts = new CompletableFuture<?>[messages.size()];
    for (int i = 0; i < posts.length; i++) {
      posts[i] = poster.post(messages.get(i).body());
    }
    CompletableFuture.allOf(posts).join();
  }

  private static void loop(SqsClient sqs, String queueUrl, Consumer<List<Message>> delivery) {
    while (true) {
      List<Message> messages =
          sqs.receiveMessage(
                  request ->
                      request.queueUrl(queueUrl).maxNumberOfMessages(BATCH).waitTimeSeconds(20))
              .messages();
      if (messages.isEmpty()) {
        continue;
      }
      delivery.accept(messages);
      var entries = new ArrayList<DeleteMessageBatchRequestEntry>();
      for (Message message : messages) {
        entries.add(
            DeleteMessageBatchRequestEntry.builder()
                .id(Integer.toString(entries.size()))
                .receiptHandle(message.receiptHandle())
                .build());
      }
      sqs.deleteMessageBatch(request -> request.queueUrl(queueUrl).entries(entries));
    }
  }
}
