package dev.sluice.internal.aws;

import dev.sluice.Backoff;
import dev.sluice.SluiceException;
import dev.sluice.internal.Sleep;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiFunction;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.client.config.ClientOverrideConfiguration;

/**
 * An SDK client, and how to call it.
 *
 * @param borrowed whether it is the user's, which must be set up for Sluice on each request
 */
public record Client<T>(T sdk, boolean borrowed) {
  /** Long enough for a megabyte on a slow link. */
  public static final Duration CALL_DEADLINE = Duration.ofSeconds(15);

  private static final int SET_UP_TRIES = 3;
  private static final Backoff SET_UP_RETRY =
      Backoff.doubling(Duration.ofMillis(200), Duration.ofSeconds(1));

  /** Sluice retries, and the SDK's retries would multiply with its own. */
  static void setUp(ClientOverrideConfiguration.Builder client) {
    client
        .retryStrategy(AwsRetryStrategy.doNotRetry())
        .addExecutionInterceptor(new ReplyGate.Interceptor());
  }

  /** Returns the settings of a request that may take this long in all. */
  public AwsRequestOverrideConfiguration.Builder within(Duration deadline) {
    AwsRequestOverrideConfiguration.Builder request =
        AwsRequestOverrideConfiguration.builder().apiCallTimeout(deadline);
    if (borrowed) {
      request.addPlugin(
          client -> {
            ClientOverrideConfiguration.Builder settings =
                client.overrideConfiguration().toBuilder();
            setUp(settings);
            client.overrideConfiguration(settings.build());
          });
    }
    return request;
  }

  /** Makes a call that sets something up, with a few tries, or throws the resource's failure. */
  public <R> R call(
      String action, Resource resource, BiFunction<T, AwsRequestOverrideConfiguration, R> call) {
    for (int tries = 1; ; tries++) {
      try {
        return call.apply(sdk, within(CALL_DEADLINE).build());
      } catch (RuntimeException e) {
        AwsError error = AwsError.of(action, resource, e);
        if (!error.passes() || tries == SET_UP_TRIES || !Sleep.after(tries, SET_UP_RETRY)) {
          throw resource.failure(error.line(), e);
        }
      }
    }
  }

  /** Makes a call that Sluice can do without, and throws only if the resource cannot be used. */
  public <R> Optional<R> lookUp(
      String action, Resource resource, BiFunction<T, AwsRequestOverrideConfiguration, R> call) {
    try {
      return Optional.of(call(action, resource, call));
    } catch (SluiceException e) {
      if (AwsError.rulesOutAnyCall(e.getCause())) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
