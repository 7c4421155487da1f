package dev.sluice;

/** A sink's reading of a failed write, from which the engine decides what happens next. */
public enum Fault {
  /** The destination refused the data. A batch is split to find the culprit, which is rejected. */
  REFUSED,

  /** It may pass. Resent up to the sink's {@link SinkLimits#retries}, then through the queue. */
  TRANSIENT,

  /** Nothing says whose fault it is. Retried through the queue, after a backoff. */
  UNEXPLAINED,

  /** The write may have landed and is unsafe to repeat at once. Never resent in place. */
  IN_DOUBT,

  /** The destination is down or misconfigured. The message stays held and is retried in place. */
  UNAVAILABLE,

  /** The destination asks for less traffic. The message stays held and is retried in place. */
  THROTTLED,

  /** The sink can never work again, as with a closed pipe. The relay stops. */
  FATAL
}
