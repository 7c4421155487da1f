package dev.sluice.bench.peer;

import dev.sluice.bench.standin.Route;
import io.awspring.cloud.sqs.MessageExecutionThreadFactory;
import io.awspring.cloud.sqs.listener.AsyncMessageListener;
import io.awspring.cloud.sqs.listener.BackPressureMode;
import io.awspring.cloud.sqs.listener.SqsContainerOptionsBuilder;
import io.awspring.cloud.sqs.listener.SqsMessageListenerContainer;
import io.awspring.cloud.sqs.listener.acknowledgement.AcknowledgementOrdering;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import org.springframework.core.task.support.TaskExecutorAdapter;
import software.amazon.awssdk.core.client.config.SdkAdvancedAsyncClientOption;
import software.amazon.awssdk.http.crt.AwsCrtAsyncHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsAsyncClient;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;

/**
 * Spring Cloud AWS SQS: a listener container with no application context around it, and an
 * asynchronous listener, so that no thread waits for the endpoint.
 */
public final class SpringPeer {
  private static final int BATCH = 10;

  private SpringPeer() {}

  public static void main(String[] args) throws InterruptedException {
    Crash.onUncaughtException();
    var settings = PeerSettings.parse(args[0]);
    var container =
        SqsMessageListenerContainer.<String>builder()
            .sqsAsyncClient(client(settings))
            .queueNames(settings.queueUrl())
            .asyncMessageListener(listener(settings));
    if (settings.tuned()) {
      container.configure(options -> tune(options, settings));
    }
    container.build().start();
    Thread.currentThread().join();
  }

  private static AsyncMessageListener<String> listener(PeerSettings settings) {
    if (settings.route() == Route.QUEUE_TO_HANDLER) {
      // With nothing to wait for, this future is already complete.
      return message -> CompletableFuture.allOf();
    }
    var poster = new Poster(settings);
    return message -> poster.post(message.getPayload());
  }

  private static SqsAsyncClient client(PeerSettings settings) {
    var client =
        SqsAsyncClient.builder()
            .endpointOverride(URI.create(settings.sqsUrl()))
            .region(Region.of(settings.region()));
    var transport = AwsCrtAsyncHttpClient.builder();
    if (settings.tuned()) {
      // A connection for every open poll and as many for deletes, so that neither waits.
      transport.maxConcurrency(Math.max(50, 2 * settings.held() / BATCH));
      // Nothing downstream blocks, so replies need no hop to another thread.
      client.asyncConfiguration(
          async ->
              async.advancedOption(
                  SdkAdvancedAsyncClientOption.FUTURE_COMPLETION_EXECUTOR, Runnable::run));
    }
    return client.httpClientBuilder(transport).build();
  }

  /** Parallel polls, deletes in tens, no needless attributes, and one thread for the one core. */
  private static void tune(SqsContainerOptionsBuilder options, PeerSettings settings) {
    options
        .maxConcurrentMessages(settings.held())
        .maxMessagesPerPoll(BATCH)
        .pollTimeout(Duration.ofSeconds(20))
        .backPressureMode(BackPressureMode.FIXED_HIGH_THROUGHPUT)
        .acknowledgementThreshold(BATCH)
        .acknowledgementInterval(Duration.ofSeconds(1))
        // It refuses an empty list, and on a FIFO queue it needs this one.
        .messageSystemAttributeNames(List.of(MessageSystemAttributeName.MESSAGE_GROUP_ID))
        .componentsTaskExecutor(
            new TaskExecutorAdapter(
                Executors.newSingleThreadExecutor(new MessageExecutionThreadFactory())));
    if (settings.queueUrl().endsWith(".fifo")) {
      // Left alone, it would delete each message of a group before starting the next.
      options.acknowledgementOrdering(AcknowledgementOrdering.ORDERED_BY_GROUP);
    }
  }
}
