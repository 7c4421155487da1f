package dev.sluice.sinks.http;

/** No token could be had. The message holds no secret. */
final class TokenException extends Exception {
  TokenException(String message) {
    super(message);
  }
}
