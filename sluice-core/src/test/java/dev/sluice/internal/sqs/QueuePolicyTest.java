package dev.sluice.internal.sqs;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueuePolicyTest {
  private static final String ADDED =
      """
      {"Effect":"Allow","Principal":{"Service":"sns.amazonaws.com"},"Action":"sqs:SendMessage",\
      "Resource":"queue","Condition":{"ArnEquals":{"aws:SourceArn":"topic"}}}""";

  @Test
  void aQueueWithNoPolicyGetsOne() {
    assertThat(QueuePolicy.allowing("", "queue", "topic"))
        .contains("{\"Version\":\"2012-10-17\",\"Statement\":[" + ADDED + "]}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"Sid\":\"mine\"}", "[{\"Sid\":\"mine\"}]"})
  void whatIsThereIsKept(String statement) {
    assertThat(
            QueuePolicy.allowing(
                "{\"Id\":\"x\",\"Statement\":" + statement + "}", "queue", "topic"))
        .contains("{\"Id\":\"x\",\"Statement\":[{\"Sid\":\"mine\"}," + ADDED + "]}");
  }

  @Test
  void eachTopicIsAddedOnce() {
    String policy = QueuePolicy.allowing("", "queue", "topic").orElseThrow();

    assertThat(QueuePolicy.allowing(policy.replace("sqs:Send", "SQS:Send"), "queue", "topic"))
        .isEmpty();
    assertThat(QueuePolicy.allowing(policy, "queue", "other")).isPresent();
    assertThat(QueuePolicy.allowing(policy, "queue", "Topic")).isPresent();
  }
}
