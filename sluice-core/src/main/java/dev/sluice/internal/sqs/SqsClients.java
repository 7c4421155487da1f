package dev.sluice.internal.sqs;

import dev.sluice.SluiceException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.SqsClientBuilder;

/** The SDK clients of one broker: one for each region and endpoint, on one pool of connections. */
public final class SqsClients implements AutoCloseable {
  private record Place(Region region, @Nullable URI endpoint) {}

  private final @Nullable Region region;
  private final @Nullable URI endpoint;
  private final AwsCredentialsProvider credentials;
  private final @Nullable DefaultCredentialsProvider ownCredentials;
  private final Map<Place, SqsClient> clients = new ConcurrentHashMap<>();
  private final ScheduledThreadPoolExecutor deadlines = deadlineTimer();
  private final SdkHttpClient http =
      Apache5HttpClient.builder()
          // The engine bounds its calls. A bound here would let long polls starve the deletes.
          .maxConnections(Integer.MAX_VALUE)
          .connectionTimeout(Duration.ofSeconds(5))
          // Each call has a deadline. One on each read as well would cost a timer a read.
          .socketTimeout(Duration.ZERO)
          .connectionTimeToLive(Duration.ofMinutes(5))
          .build();

  public SqsClients(
      @Nullable Region region,
      @Nullable URI endpoint,
      @Nullable AwsCredentialsProvider credentials) {
    this.region = region;
    this.endpoint = endpoint;
    if (credentials == null) {
      this.ownCredentials = DefaultCredentialsProvider.builder().build();
      this.credentials = ownCredentials;
    } else {
      this.ownCredentials = null;
      this.credentials = credentials;
    }
  }

  private static ScheduledThreadPoolExecutor deadlineTimer() {
    var timer =
        new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().name("sluice-deadlines").daemon().factory());
    timer.setRemoveOnCancelPolicy(true);
    // The thread is woken whenever a task becomes the next one due, which would be at most calls.
    // With this always due sooner, no call's deadline ever is.
    var unused = timer.scheduleWithFixedDelay(() -> {}, 1, 1, TimeUnit.SECONDS);
    return timer;
  }

  SqsClient clientFor(QueueUrl queue) {
    return clients.computeIfAbsent(new Place(regionOf(queue), endpointOf(queue)), this::build);
  }

  private SqsClient build(Place place) {
    SqsClientBuilder builder =
        SqsClient.builder()
            .region(place.region())
            .httpClient(http)
            .credentialsProvider(this::resolveCredentials)
            .overrideConfiguration(
                override ->
                    override
                        // The engine retries, and the two would multiply.
                        .retryStrategy(AwsRetryStrategy.doNotRetry())
                        .scheduledExecutorService(deadlines)
                        .addExecutionInterceptor(new ReplyGate.Interceptor()));
    if (place.endpoint() != null) {
      builder.endpointOverride(place.endpoint());
    }
    return builder.build();
  }

  private AwsCredentials resolveCredentials() {
    try {
      return credentials.resolveCredentials();
    } catch (RuntimeException e) {
      throw new SqsError.NoCredentialsException(e);
    }
  }

  private Region regionOf(QueueUrl queue) {
    if (region != null) {
      return region;
    }
    try {
      return queue
          .region()
          .map(Region::of)
          .orElseGet(() -> new DefaultAwsRegionProviderChain().getRegion());
    } catch (SdkClientException e) {
      throw new SluiceException(
          "the URL of queue " + queue.name() + " names no region: set region, or AWS_REGION", e);
    }
  }

  /** A queue on an emulator must not be looked for at AWS just because no endpoint was set. */
  private @Nullable URI endpointOf(QueueUrl queue) {
    if (endpoint != null) {
      return endpoint;
    }
    boolean setForTheSdk =
        Stream.of(
                System.getenv("AWS_ENDPOINT_URL"),
                System.getenv("AWS_ENDPOINT_URL_SQS"),
                System.getProperty("aws.endpointUrl"),
                System.getProperty("aws.endpointUrlSqs"))
            .anyMatch(value -> value != null && !value.isBlank());
    return setForTheSdk ? null : queue.specialEndpoint().orElse(null);
  }

  @Override
  public void close() {
    clients.values().forEach(SqsClient::close);
    http.close();
    deadlines.shutdownNow();
    Optional.ofNullable(ownCredentials).ifPresent(DefaultCredentialsProvider::close);
  }
}
