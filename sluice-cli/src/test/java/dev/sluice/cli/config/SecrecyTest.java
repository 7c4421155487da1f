package dev.sluice.cli.config;

import static dev.sluice.cli.config.Workspace.SOURCE;
import static dev.sluice.cli.config.Workspace.fixture;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.cli.config.Workspace.Loaded;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecrecyTest {
  private final Workspace workspace;

  SecrecyTest(@TempDir Path directory) {
    workspace = new Workspace(directory);
  }

  private static final String SECRET = "Zq7xWv9Kp2";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "auth: {type: bearer, config: {token: \"@\\n@\"}}",
        "auth: {type: bearer, config: {token:@}}",
        "auth: {type: bearer, config: {token=@}}",
        "auth: {type: bearer, config: {token @}}",
        "auth: {type: bearer, config: {token: a,@}}",
        "auth: {type: bearer, config: {tokn: @}}",
        "auth: {type: bearer, config: {token: *@}}",
        "auth: {type: bearer, config: {token: !@ }}",
        "auth: {type: bearer, config: {token: !@!a }}",
        "auth: {type: bearer, config: {token: \"\\U@\"}}",
        "auth: {type: bearer, config: {token: \"@}}",
        "auth: {type: bearer, config: {token: 'a${@}'}}",
        "auth: {type: bearer, config: @}",
        "auth: {type: custom, config: {headers: {X-Key:@}}}",
        "auth: {type: custom, config: {headers: {X-Key: a,@}}}",
        "auth: Bearer @",
        "auth: {type: '${env:HIDDEN}'}",
        "concurrency: '${vars.hidden}'",
        "'${env:HIDDEN}': 1"
      })
  void aMistakeNextToASecretDoesNotShowIt(String keys) {
    workspace.setVariable("HIDDEN", SECRET);

    Loaded loaded =
        workspace.load(
            SOURCE
                + "vars: {hidden: '${env:HIDDEN}'}\n"
                + "sink: {type: http, config: {url: 'http://a', %s}}"
                    .formatted(keys.replace("@", SECRET)));

    assertThat(loaded.errors()).isNotEmpty().noneMatch(error -> error.contains("Zq7x"));
  }

  @Test
  void aJsonSyntaxErrorDoesNotQuoteTheFile() {
    Loaded loaded = workspace.load("c.json", ("{\n\"token\": " + SECRET + "}").getBytes(UTF_8));

    assertThat(loaded.onlyError()).startsWith("c.json:2: not valid JSON").doesNotContain(SECRET);
  }

  @Test
  void secretsAreMaskedFromThenOnButNumbersAreNot() {
    workspace.setVariable("N", "1000");

    Loaded loaded =
        workspace.http(
            "concurrency: '${env:N}', auth: {type: basic, config: {username: u, password: "
                + SECRET
                + "}}");

    assertThat(loaded.config().toString()).doesNotContain(SECRET);
    assertThat(loaded.secrets().mask("1000 got " + SECRET + ", Basic dTpacTd4V3Y5S3Ay"))
        .isEqualTo("1000 got ***, Basic ***");
  }

  @ParameterizedTest
  @ValueSource(strings = {"nested.yaml", "bare.yaml", "named.json"})
  void aDamagedFileGivesAConfigOrErrorsAndNeverTheSecret(String name) throws IOException {
    String clean = fixture(name).replaceAll("\\$\\{\\w+:CLIENT_SECRET}", SECRET);
    String marks = "{}[]:,\"'#&*!|>-?%@`$\\\n\t \0é";
    Random random = new Random(name.hashCode());
    for (int round = 0; round < 1500; round++) {
      StringBuilder damaged = new StringBuilder(clean);
      int at = random.nextInt(clean.length());
      damaged.delete(at, at + random.nextInt(3));
      damaged.insert(at, marks.charAt(random.nextInt(marks.length())));

      Loaded loaded = workspace.load(name, damaged.toString().getBytes(UTF_8));

      assertThat(loaded.result().isEmpty()).as("%s", damaged).isEqualTo(!loaded.errors().isEmpty());
      assertThat(loaded.errors())
          .as("%s", damaged)
          .allMatch(error -> error.startsWith(name + ":") && !error.contains(SECRET));
    }
  }
}
