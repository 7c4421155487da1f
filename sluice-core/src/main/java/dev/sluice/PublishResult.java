package dev.sluice;

/** What became of one of several messages that were published together. */
public sealed interface PublishResult {
  /**
   * The destination has the message.
   *
   * @param messageId the id that it gave the message
   */
  record Published(String messageId) implements PublishResult {}

  /**
   * The destination did not confirm the message.
   *
   * @param failure why not
   */
  record Failed(SluiceException.Publish failure) implements PublishResult {}
}
