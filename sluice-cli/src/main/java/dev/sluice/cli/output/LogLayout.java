package dev.sluice.cli.output;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** Writes an event as one masked line: time, level, message and cause. */
final class LogLayout extends LayoutBase<ILoggingEvent> {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX").withZone(ZoneOffset.UTC);

  private final Secrets secrets;
  private final boolean stackTraces;

  LogLayout(Secrets secrets, boolean stackTraces) {
    this.secrets = secrets;
    this.stackTraces = stackTraces;
  }

  @Override
  public String doLayout(ILoggingEvent event) {
    String text = String.valueOf(event.getFormattedMessage());
    IThrowableProxy cause = event.getThrowableProxy();
    if (cause != null) {
      text += ": " + describe(cause);
    }
    return "%s %-5s %s%n"
        .formatted(
            TIME.format(event.getInstant()), event.getLevel(), OneLine.of(secrets.mask(text)));
  }

  private String describe(IThrowableProxy cause) {
    return stackTraces
        ? ThrowableProxyUtil.asString(cause)
        : cause.getClassName() + ": " + cause.getMessage();
  }
}
