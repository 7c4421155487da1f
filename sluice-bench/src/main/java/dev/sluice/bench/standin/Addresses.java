package dev.sluice.bench.standin;

/** Where a consumer finds the stand-in. */
public record Addresses(String sqsUrl, String queueUrl, String endpointUrl) {
  public static final String REGION = "us-east-1";
}
