package dev.sluice.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sluice.Attribute;
import dev.sluice.Message;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnsEnvelopeTest {
  private static Message envelope(String attributes) {
    return Message.of(
        "sqs-id",
        """
        {"Type": "Notification", "TopicArn": "arn", "Message": "{ \\"é\\": 1.0 }\\n",
         "MessageAttributes": %s}"""
            .formatted(attributes));
  }

  @Test
  void bodyAndAttributesAreLiftedOutAndTheIdStays() {
    Message message =
        SnsEnvelope.unwrap(
            envelope(
                """
                {"n": {"Type": "Number", "Value": "1.50"}, "b": {"Type": "Binary", "Value": "AP8="}}"""));

    assertThat(message.id()).isEqualTo("sqs-id");
    assertThat(message.text()).isEqualTo("{ \"é\": 1.0 }\n");
    assertThat(message.attributes())
        .isEqualTo(
            Map.of(
                "n",
                Attribute.of("Number", "1.50".getBytes(UTF_8)),
                "b",
                Attribute.binary(new byte[] {0, -1})));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "text",
        " ",
        "[]",
        "{\"Message\":\"x\"}",
        "{\"Type\":\"Notification\",\"TopicArn\":\"a\",\"Message\":{}}"
      })
  void anythingElseStaysAsItIs(String body) {
    Message message = Message.of("id", body);
    assertThat(SnsEnvelope.unwrap(message)).isSameAs(message);
  }

  @Test
  void anAttributeThatCannotBeReadIsNotDroppedInSilence() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SnsEnvelope.unwrap(envelope("{\"a\": 1}")));
  }
}
