package dev.sluice.bench.standin;

/**
 * Where a contender finds the stand-in.
 *
 * @param sqsUrl the service that holds the queue to drain
 * @param queueUrl that queue
 * @param endpointUrl the server that messages go to: an HTTP endpoint, another SQS, or SNS
 * @param destination the URL of the queue there, or the ARN of the topic; empty on other routes
 */
public record Addresses(String sqsUrl, String queueUrl, String endpointUrl, String destination) {
  public static final String REGION = "us-east-1";
  static final String ACCOUNT = "111122223333";
}
