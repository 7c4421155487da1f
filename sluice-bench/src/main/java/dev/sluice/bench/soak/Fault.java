package dev.sluice.bench.soak;

/** What can be wrong with SQS or the endpoint, and the share of requests that it strikes. */
enum Fault {
  NONE(0),
  SQS_5XX(0.5),
  SQS_THROTTLING(0.5),
  SQS_FAILED_ENTRIES(0.2),
  SQS_LOST_REPLIES(0.05),
  SQS_HANGS(0.02),
  ENDPOINT_LOST_REPLIES(0.01),
  // Each hang takes one of a sink's slots until its timeout, so few are enough.
  ENDPOINT_HANGS(0.005),
  ENDPOINT_503(1),
  ENDPOINT_REFUSES(1);

  final double share;

  Fault(double share) {
    this.share = share;
  }
}
