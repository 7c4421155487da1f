package dev.sluice.internal.aws;

import java.net.URI;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sqs.SqsClient;

/** What the user chose for a broker. What is null is left to Sluice and the SDK. */
public record BrokerOptions(
    @Nullable Region region,
    @Nullable URI endpoint,
    @Nullable AwsCredentialsProvider credentials,
    @Nullable SqsClient sqs,
    @Nullable SnsClient sns) {}
