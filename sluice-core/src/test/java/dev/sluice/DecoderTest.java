package dev.sluice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class DecoderTest {
  private static final JsonMapper JSON = JsonMapper.shared();

  private static String decode(Decoder decoder, Message message) throws Exception {
    return new String(decoder.decode(message).getFirst(), UTF_8);
  }

  private static String json(String body) throws Exception {
    return decode(Decoder.json(), Message.of("id", body));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "42",
        "-0.0",
        "1E400",
        "null",
        "true",
        "\"text\"",
        "[]",
        " [1,\r\n 2] \n",
        "{\"a\":1,\"a\":2}",
        "{\"n\":123456789012345678901234567890.10}",
        "{\"é\":\"\\u00e9 😀\"}",
        "\"\\ud800\"",
        "{\"\\ud800\":1}",
        "{\"\\ud83d\\ude00\":1}",
        "{\"\":0}"
      })
  void aJsonBodyIsTheRecordByteForByte(String body) throws Exception {
    assertThat(json(body)).isEqualTo(body);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hello",
        " ",
        "",
        "{\"a\":1",
        "{} {}",
        "1 2",
        "1,2",
        "007",
        "+1",
        "1.",
        "NaN",
        "{'a':1}",
        "[1,]",
        "truest",
        "12abc",
        "\"open",
        "\"two\nlines\"",
        "\"bad \\x\"",
        "\uFEFF{}",
        "{} // c",
        "[1]]",
        "1],[2",
        "<xml>é</xml>",
        "{\"a\":\"tab\there\"}",
        "-",
        "1\"a\"",
        "\"a\"\"b\""
      })
  void anyOtherBodyBecomesAJsonString(String body) throws Exception {
    assertThat(JSON.readTree(json(body)).stringValue()).isEqualTo(body);
  }

  @Test
  void longNumbersNamesAndStringsAreStillJson() throws Exception {
    String body =
        "{\"%s\":%s,\"s\":\"%s\"}"
            .formatted("k".repeat(100_000), "9".repeat(5000), "s".repeat(900_000));
    assertThat(json(body)).isEqualTo(body);
  }

  @Test
  void nestingPastTheLimitIsRefusedByName() throws Exception {
    String deep = "[".repeat(10_000) + "]".repeat(10_000);
    assertThat(json(deep)).isEqualTo(deep);
    assertThatThrownBy(() -> json("[".repeat(1_000_000))).hasMessageContaining("10000 levels");
  }

  @Test
  void metadataWrapsThePayloadUntouchedWithEachKindOfAttribute() throws Exception {
    Map<String, Attribute> attributes =
        Map.of(
            "text", Attribute.string("two\nlines \"漢\""),
            "count", Attribute.of("Number.int", "12.50".getBytes(UTF_8)),
            "blob", Attribute.binary(new byte[] {0, -1}));
    Message message = new Message("m-1", "{ \"a\" : 1.0 }".getBytes(UTF_8), attributes, null, 1);

    assertThat(decode(Decoder.jsonWithMetadata(), message))
        .isEqualTo(
            """
            {"message_id":"m-1","attributes":{"blob":"AP8=","count":"12.50",\
            "text":"two\\nlines \\"漢\\""},"payload":{ "a" : 1.0 }}""");
  }

  @Test
  void noBodyCanBreakOutOfTheArrayThatItIsSetIn() throws Exception {
    String[] pieces = {
      "[", "]", "{", "}", ",", ":", "\"", "\\", "1", "e", "-", " ", "\n", "null", "\"a\"", "é"
    };
    SplittableRandom random = new SplittableRandom(7);
    for (int i = 0; i < 50_000; i++) {
      StringBuilder body = new StringBuilder();
      random.ints(1 + random.nextInt(6), 0, pieces.length).forEach(n -> body.append(pieces[n]));
      String record = json(body.toString());

      assertThat(JSON.readTree("[" + record + "," + record + "]")).as("%s", body).hasSize(2);
      if (!record.contentEquals(body)) {
        assertThat(JSON.readTree(record).stringValue()).isEqualTo(body.toString());
      }
    }
  }
}
