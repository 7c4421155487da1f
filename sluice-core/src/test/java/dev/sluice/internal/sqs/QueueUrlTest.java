package dev.sluice.internal.sqs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueueUrlTest {
  @ParameterizedTest
  @CsvSource({
    "sqs.eu-west-1.amazonaws.com, eu-west-1, false",
    "SQS.EU-WEST-1.AMAZONAWS.COM, eu-west-1, false",
    "sqs.us-gov-west-1.amazonaws.com, us-gov-west-1, false",
    "sqs.cn-north-1.amazonaws.com.cn, cn-north-1, false",
    "ap-southeast-2.queue.amazonaws.com, ap-southeast-2, false",
    "queue.amazonaws.com, us-east-1, false",
    "sqs-fips.us-east-2.amazonaws.com, us-east-2, true",
    "sqs.eu-west-1.api.aws, eu-west-1, true",
    "sqs.eusc-de-east-1.amazonaws.eu, eusc-de-east-1, true",
    "vpce-0a1b-c2d3-us-east-1a.sqs.us-east-1.vpce.amazonaws.com, us-east-1, true",
    "localhost:9324, , true",
    "local_sqs:9324, , true"
  })
  void theHostGivesTheRegionAndAnyUnusualEndpoint(String host, String region, boolean special) {
    QueueUrl url = QueueUrl.parse("https://" + host + "/111122223333/orders");

    assertThat(url.name()).isEqualTo("orders");
    assertThat(url.region().orElse(null)).isEqualTo(region);
    assertThat(url.specialEndpoint().orElse(null))
        .isEqualTo(special ? URI.create("https://" + host) : null);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "orders",
        "arn:aws:sqs:eu-west-1:1:orders",
        "https://host",
        "https://host/",
        "ftp://host/1/q",
        "https://host/1/a b"
      })
  void anythingElseIsRefusedWithAnExample(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> QueueUrl.parse(text))
        .withMessageContaining("https://sqs.");
  }
}
