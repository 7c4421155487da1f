package dev.sluice.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.EmbeddedSqs;
import dev.sluice.testkit.Moto;
import dev.sluice.testkit.SqsExtension;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs each example as its own process. */
@ExtendWith(SqsExtension.class)
class ExamplesTest {
  private Process process;

  private void start(URI endpoint, Class<?> main, String... arguments) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(
            List.of(java, "-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().put("AWS_ENDPOINT_URL", endpoint.toString());
    builder.environment().put("AWS_REGION", "us-east-1");
    process = builder.start();
  }

  @AfterEach
  void endProcess() {
    if (process != null) {
      process.destroyForcibly();
    }
  }

  @Test
  void ordersShipsWhatItIsSentAndDeletesItBeforeSigtermEndsIt(EmbeddedSqs sqs) throws Exception {
    String queue = sqs.createQueue("orders");
    sqs.send(queue, List.of("{\"item\":\"tea\",\"quantity\":2}"));
    start(sqs.endpoint(), Orders.class);

    assertThat(process.inputReader().readLine()).isEqualTo("shipping Order[item=tea, quantity=2]");
    process.toHandle().destroy();
    while (sqs.count(queue) > 0) {
      assertThat(process.isAlive()).isTrue();
      Thread.sleep(20);
    }
  }

  @Test
  void fanOutReachesBothQueues() throws Exception {
    start(Moto.url(), FanOut.class);

    assertThat(process.inputReader().lines())
        .containsExactly("billing got order 1", "shipping got order 1");
  }

  @Test
  void archiveDrainsAQueueIntoAFile(EmbeddedSqs sqs, @TempDir Path folder) throws Exception {
    sqs.send(sqs.createQueue("events"), List.of("1", "two"));
    start(sqs.endpoint(), Archive.class, "events", folder.resolve("out.jsonl").toString());

    assertThat(process.inputReader().lines()).containsExactly("archived 2");
    assertThat(folder.resolve("out.jsonl"))
        .content()
        .contains("\"payload\":1}", "\"payload\":\"two\"}");
  }

  @ParameterizedTest
  @CsvSource({
    "README.md, main, Orders, public class",
    "docs/library.md, test, OrdersTest, @ExtendWith"
  })
  void theDocsShowTheCodeAsItIs(String page, String tree, String name, String start)
      throws Exception {
    String source =
        Files.readString(Path.of("src", tree, "java/dev/sluice/examples", name + ".java"));

    assertThat(Path.of("..", page)).content().contains(source.substring(source.indexOf(start)));
  }
}
