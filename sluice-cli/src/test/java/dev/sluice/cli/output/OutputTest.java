package dev.sluice.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class OutputTest {
  private final Secrets secrets = new Secrets();

  @Test
  void aShortSecretIsMaskedOnlyAsAWholeWord() {
    secrets.add("test");
    secrets.add("the");

    assertThat(secrets.mask("the latest test: key=test")).isEqualTo("the latest ***: key=***");
  }

  @Test
  void overlappingSecretsLeaveNothing() {
    secrets.add("abcdefgh12");
    secrets.add("gh12345678");

    assertThat(secrets.mask("xabcdefgh12345678y")).isEqualTo("x***y");
  }

  @Test
  void aSecretIsMaskedInTheFormsThatAServerEchoes() {
    secrets.add("Token p@ss/word");

    assertThat(secrets.mask("bad Token+p%40ss%2Fword or p@ss/word at https://u:pw@example.com/a"))
        .isEqualTo("bad *** or *** at https://***@example.com/a");
  }

  @Test
  void controlCharactersAreEscapedAndOtherTextIsKept() {
    assertThat(
            OneLine.of("é😀\r\n" + Character.toString(0x1b) + "[2J" + Character.toString(0x2028)))
        .isEqualTo("é😀\\r\\n\\u001b[2J\\u2028");
  }

  @Test
  void aLogEventIsOneMaskedLineWithOrWithoutItsStackTrace() {
    secrets.add("hunter2");
    LoggingEvent event =
        new LoggingEvent(
            "",
            new LoggerContext().getLogger("a"),
            Level.WARN,
            "got {}",
            new IOException("bad hunter2"),
            new Object[] {"a\nb"});

    assertThat(new LogLayout(secrets, false).doLayout(event).strip())
        .endsWith("Z WARN  got a\\nb: java.io.IOException: bad ***");
    assertThat(new LogLayout(secrets, true).doLayout(event))
        .hasLineCount(1)
        .contains("OutputTest.java")
        .doesNotContain("hunter2");
  }
}
