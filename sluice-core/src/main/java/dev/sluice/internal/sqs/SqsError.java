package dev.sluice.internal.sqs;

import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.util.Objects;
import java.util.Set;
import javax.net.ssl.SSLHandshakeException;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.ApiCallTimeoutException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.sqs.model.QueueDoesNotExistException;

/**
 * A failed call, as one line that names the cause and the mend.
 *
 * @param kind whether trying again can help
 */
public record SqsError(Kind kind, String line) {
  /** What it takes to get past the error. */
  public enum Kind {
    /** Time. */
    PASSING,
    /** A permission for the action. */
    DENIED,
    /** Some other change to the config, the credentials or the queue. */
    MISCONFIGURED
  }

  /** Sender faults that pass, and that the SDK does not know as throttling. */
  private static final Set<String> PASSING_CODES =
      Set.of(
          "OverLimit",
          "KmsThrottled",
          "KMS.ThrottlingException",
          "RequestTimeout",
          "IDPCommunicationError");

  /** Describes the failure of an action, which is named as IAM names it. */
  public static SqsError of(String action, QueueUrl queue, Throwable error) {
    String call = action + " on queue " + queue.name();
    if (error instanceof AwsServiceException refusal) {
      return ofRefusal(action, call, queue, refusal);
    }
    if (error instanceof ApiCallTimeoutException) {
      return new SqsError(Kind.PASSING, call + " got no answer in time");
    }
    if (error instanceof NoCredentialsException missing) {
      return ofCredentials(missing);
    }
    return new SqsError(Kind.PASSING, call + " failed: " + describe(error));
  }

  /** Returns whether the request may have been carried out, with only its reply lost. */
  public static boolean mayHaveTakenEffect(Throwable error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof AwsServiceException
          || cause instanceof NoCredentialsException
          || cause instanceof ConnectException
          || cause instanceof UnknownHostException
          || cause instanceof SSLHandshakeException) {
        return false;
      }
    }
    return true;
  }

  private static SqsError ofRefusal(
      String action, String call, QueueUrl queue, AwsServiceException refusal) {
    String code = code(refusal);
    String answer = answer(refusal);
    if (passes(refusal)) {
      return new SqsError(Kind.PASSING, call + " failed: " + answer);
    }
    if (refusal instanceof QueueDoesNotExistException || code.endsWith("NonExistentQueue")) {
      return new SqsError(
          Kind.MISCONFIGURED, "queue " + queue + " does not exist: check its URL and its region");
    }
    if (code.startsWith("AccessDenied")) {
      return new SqsError(
          Kind.DENIED,
          call + " was denied: grant sqs:" + action + " to the caller (" + answer + ")");
    }
    String mend =
        refusal.statusCode() == 403
            ? "the credentials"
            : "the queue's URL, the endpoint and the credentials";
    return new SqsError(
        Kind.MISCONFIGURED, call + " was refused: check " + mend + " (" + answer + ")");
  }

  private static SqsError ofCredentials(NoCredentialsException missing) {
    Throwable cause = Objects.requireNonNull(missing.getCause());
    if (cause instanceof AwsServiceException refusal) {
      return new SqsError(
          passes(refusal) ? Kind.PASSING : Kind.MISCONFIGURED,
          "AWS credentials could not be had: check the role and who may assume it ("
              + answer(refusal)
              + ")");
    }
    String reason = describe(cause);
    // The default chain reports each of its six providers, which buries the point.
    if (reason.contains("AwsCredentialsProviderChain")) {
      return new SqsError(
          Kind.MISCONFIGURED,
          "no AWS credentials were found: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY,"
              + " AWS_PROFILE or the credentials option, or run with a role");
    }
    boolean network = cause instanceof SdkException && cause.getCause() instanceof IOException;
    return new SqsError(
        network || cause instanceof ApiCallTimeoutException ? Kind.PASSING : Kind.MISCONFIGURED,
        "AWS credentials could not be had: " + reason);
  }

  private static boolean passes(AwsServiceException refusal) {
    return refusal.statusCode() >= 500
        || refusal.isThrottlingException()
        || refusal.isClockSkewException()
        || PASSING_CODES.contains(code(refusal));
  }

  private static String code(AwsServiceException refusal) {
    String code = refusal.awsErrorDetails() == null ? null : refusal.awsErrorDetails().errorCode();
    return Objects.requireNonNullElse(code, "HTTP " + refusal.statusCode());
  }

  private static String answer(AwsServiceException refusal) {
    String text =
        refusal.awsErrorDetails() == null ? null : refusal.awsErrorDetails().errorMessage();
    return text == null ? code(refusal) : code(refusal) + ": " + text;
  }

  private static String describe(Throwable error) {
    String text = error instanceof SdkException sdk ? sdk.rawMessage() : error.getMessage();
    return text == null ? error.toString() : text;
  }

  /** Marks a failure as the credentials provider's, which the SDK's own exceptions do not tell. */
  static final class NoCredentialsException extends RuntimeException {
    NoCredentialsException(RuntimeException cause) {
      super(cause);
    }
  }
}
