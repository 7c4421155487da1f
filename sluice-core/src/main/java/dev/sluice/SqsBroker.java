package dev.sluice;

import dev.sluice.internal.sqs.SqsClients;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.regions.Region;

/** Says how to reach SQS. Immutable, and does no I/O until {@link #connect}. */
public final class SqsBroker {
  private final @Nullable Region region;
  private final @Nullable URI endpoint;
  private final @Nullable AwsCredentialsProvider credentials;

  private SqsBroker(
      @Nullable Region region,
      @Nullable URI endpoint,
      @Nullable AwsCredentialsProvider credentials) {
    this.region = region;
    this.endpoint = endpoint;
    this.credentials = credentials;
  }

  /** Returns a broker that finds region, endpoint and credentials as the AWS SDK does. */
  public static SqsBroker create() {
    return new SqsBroker(null, null, null);
  }

  /** Sets the region. By default it comes from each queue's URL, else from the SDK's chain. */
  public SqsBroker region(String region) {
    return new SqsBroker(Region.of(region), endpoint, credentials);
  }

  /** Sets the endpoint, for an emulator or a VPC endpoint. */
  public SqsBroker endpoint(URI endpoint) {
    return new SqsBroker(region, endpoint, credentials);
  }

  /** Sets the credentials. The caller closes the provider, if it needs closing. */
  public SqsBroker credentials(AwsCredentialsProvider credentials) {
    return new SqsBroker(region, endpoint, credentials);
  }

  /** Opens a pool of connections, which the caller closes. */
  public ConnectedBroker connect() {
    return new ConnectedBroker(new SqsClients(region, endpoint, credentials));
  }
}
