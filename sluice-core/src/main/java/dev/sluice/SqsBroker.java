package dev.sluice;

import dev.sluice.internal.aws.AwsClients;
import dev.sluice.internal.aws.BrokerOptions;
import dev.sluice.internal.metrics.Meters;
import dev.sluice.internal.metrics.MicrometerMeters;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sqs.SqsClient;

/**
 * Says how to reach SQS and SNS. Immutable: each setter returns a copy. It does no I/O, and all
 * that can be done with a broker is on what {@link #connect} returns.
 */
public final class SqsBroker {
  private final BrokerOptions aws;
  private final Meters meters;

  private SqsBroker(BrokerOptions aws, Meters meters) {
    this.aws = aws;
    this.meters = meters;
  }

  /** Returns a broker that finds region, endpoint and credentials as the AWS SDK does. */
  public static SqsBroker create() {
    return new SqsBroker(new BrokerOptions(null, null, null, null, null), Meters.NONE);
  }

  /** Sets the region. By default it comes from each URL or ARN, else from the SDK's chain. */
  public SqsBroker region(String region) {
    return with(
        new BrokerOptions(
            Region.of(region), aws.endpoint(), aws.credentials(), aws.sqs(), aws.sns()));
  }

  /** Sets the endpoint of both services, for an emulator or a VPC endpoint. */
  public SqsBroker endpoint(URI endpoint) {
    if (!String.valueOf(endpoint.getScheme()).matches("(?i)https?")
        || endpoint.getRawAuthority() == null) {
      throw new IllegalArgumentException("the endpoint must be an http:// or https:// URL");
    }
    return with(new BrokerOptions(aws.region(), endpoint, aws.credentials(), aws.sqs(), aws.sns()));
  }

  /** Sets the credentials. The caller closes the provider, if it needs closing. */
  public SqsBroker credentials(AwsCredentialsProvider credentials) {
    return with(new BrokerOptions(aws.region(), aws.endpoint(), credentials, aws.sqs(), aws.sns()));
  }

  /**
   * Uses your own client for SQS, with its region, endpoint and credentials. The caller closes it.
   * Its pool should have 20 connections for each busy queue, so that deletes never wait for one.
   */
  public SqsBroker client(SqsClient sqs) {
    return with(new BrokerOptions(aws.region(), aws.endpoint(), aws.credentials(), sqs, aws.sns()));
  }

  /**
   * Uses your own client for SNS, with its region, endpoint and credentials. The caller closes it.
   */
  public SqsBroker client(SnsClient sns) {
    return with(new BrokerOptions(aws.region(), aws.endpoint(), aws.credentials(), aws.sqs(), sns));
  }

  /** Reports to a Micrometer registry, under names that begin with {@code sluice.}. */
  public SqsBroker metrics(MeterRegistry registry) {
    return new SqsBroker(aws, new MicrometerMeters(registry));
  }

  /** Returns a connection, which the caller closes. Each call returns one of its own. */
  public ConnectedBroker connect() {
    return new ConnectedBroker(new AwsClients(aws), meters);
  }

  private SqsBroker with(BrokerOptions changed) {
    return new SqsBroker(changed, meters);
  }
}
