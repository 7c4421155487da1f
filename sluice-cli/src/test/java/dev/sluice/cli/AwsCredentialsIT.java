package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.cli.SluiceProcess.Exit;
import dev.sluice.testkit.Moto;
import dev.sluice.testkit.RecordingEndpoint;
import dev.sluice.testkit.RecordingEndpoint.Response;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;

/** Each type of credentials, judged by the key that signs the calls to SQS. */
class AwsCredentialsIT {
  private static final String ROLE = "arn:aws:iam::123456789012:role/relay";
  private static final Pattern SIGNER = Pattern.compile("Credential=([^/]+)/");

  @AutoClose
  private final RecordingEndpoint emptyQueue =
      RecordingEndpoint.start(request -> Response.json("{}"));

  @TempDir Path directory;

  @Test
  void fixedKeysSignWithTheirSessionToken() throws Exception {
    String keys = "{access_key_id: MINE, secret_access_key: key, session_token: token}";

    assertThat(signer(sluice("{type: access_key, config: " + keys + "}"))).isEqualTo("MINE");
    assertThat(emptyQueue.requests().getFirst().header("X-Amz-Security-Token")).isEqualTo("token");
  }

  @Test
  void aMissingProfileIsOneLine() throws Exception {
    Exit exit = sluice("{type: profile, config: {name: nobody}}").run("run");

    assertThat(exit.status()).isEqualTo(1);
    assertThat(exit.stderr()).hasLineCount(1).contains("cannot use the AWS profile nobody");
  }

  @Test
  void assumeRoleSignsAsTheRole() throws Exception {
    SluiceProcess.Builder sluice =
        sluice("{type: assume_role, config: {role_arn: '" + ROLE + "', external_id: ours}}");

    assertThat(identity(sluice)).endsWith(":assumed-role/relay/sluice");
  }

  @Test
  void webIdentitySignsAsTheRoleThoughKeysAreInTheEnvironment() throws Exception {
    SluiceProcess.Builder sluice =
        sluice("web_identity")
            .env("AWS_ROLE_ARN", ROLE)
            .env("AWS_ROLE_SESSION_NAME", "pod")
            .env(
                "AWS_WEB_IDENTITY_TOKEN_FILE",
                Files.writeString(directory.resolve("jwt"), "a.b.c"));

    assertThat(identity(sluice)).endsWith(":assumed-role/relay/pod");
  }

  @Test
  void aProfileSignsAsItsRole() throws Exception {
    Files.writeString(
        directory.resolve("aws-config"),
        """
        [profile base]
        aws_access_key_id = base
        aws_secret_access_key = key

        [profile work]
        source_profile = base
        role_arn = %s
        role_session_name = laptop
        """
            .formatted(ROLE));

    assertThat(identity(sluice("{type: profile, config: {name: work}}")))
        .endsWith(":assumed-role/relay/laptop");
  }

  private SluiceProcess.Builder sluice(String credentials) throws IOException {
    return SluiceProcess.in(directory)
        .config(
            """
            source:
              type: sqs
              config:
                queue_url: %1$s/123456789012/orders
                endpoint_url: %1$s
                credentials: %2$s
                idle_timeout_secs: 1
            sink: stdout
            """
                .formatted(emptyQueue.url(), credentials));
  }

  private String signer(SluiceProcess.Builder sluice) throws Exception {
    Exit exit = sluice.run("run");
    assertThat(exit.status()).as(exit.stderr()).isZero();
    Matcher signer = SIGNER.matcher(emptyQueue.requests().getFirst().header("Authorization"));
    assertThat(signer.find()).isTrue();
    return signer.group(1);
  }

  /** Runs with moto as STS, and asks it whose key did the signing. */
  private String identity(SluiceProcess.Builder sluice) throws Exception {
    URI moto = Moto.url();
    String key = signer(sluice.env("AWS_ENDPOINT_URL", moto));
    try (StsClient sts =
        StsClient.builder()
            .endpointOverride(moto)
            .region(Region.US_EAST_1)
            .credentialsProvider(() -> AwsBasicCredentials.create(key, "unchecked"))
            .build()) {
      return sts.getCallerIdentity().arn();
    }
  }
}
