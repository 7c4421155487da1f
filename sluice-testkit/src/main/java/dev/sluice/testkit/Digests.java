package dev.sluice.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.TreeSet;
import software.amazon.awssdk.utils.Md5Utils;
import tools.jackson.databind.JsonNode;

/** SQS's digests, which the SDK checks. */
final class Digests {
  private Digests() {}

  static String ofBody(String body) {
    return md5(body.getBytes(UTF_8));
  }

  static String ofAttributes(JsonNode attributes) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (String name : new TreeSet<>(attributes.propertyNames())) {
      JsonNode attribute = attributes.path(name);
      boolean binary = attribute.has("BinaryValue");
      sized(all, name.getBytes(UTF_8));
      sized(all, attribute.path("DataType").asString().getBytes(UTF_8));
      all.write(binary ? 2 : 1);
      sized(
          all,
          binary
              ? attribute.path("BinaryValue").binaryValue()
              : attribute.path("StringValue").asString().getBytes(UTF_8));
    }
    return md5(all.toByteArray());
  }

  private static void sized(ByteArrayOutputStream out, byte[] bytes) {
    out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
    out.writeBytes(bytes);
  }

  private static String md5(byte[] bytes) {
    return HexFormat.of().formatHex(Md5Utils.computeMD5Hash(bytes));
  }
}
