package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.cli.SluiceProcess.Exit;
import dev.sluice.testkit.EmbeddedSqs;
import dev.sluice.testkit.RecordingEndpoint;
import dev.sluice.testkit.RecordingEndpoint.Request;
import dev.sluice.testkit.RecordingEndpoint.Response;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One run with a sink for each kind of authentication, each on its own path. */
class HttpAuthIT {
  private static final String CONFIG =
      """
      vars: {id: "${env:ISSUER}", to: "${env:ENDPOINT}"}
      auth:
        fixed: {type: static, config: {header: Authorization, value: Key fixed}}
        oauth:
          type: oauth2
          config: {token_url: "${vars.id}/oauth", client_id: me, client_secret: shh, scopes: [a, b]}
        refresh:
          type: oauth2_refresh
          config:
            token_url: ${vars.id}/refresh
            client_id: me
            client_secret: shh
            refresh_token: first
            persist: {path: tokens, key: partner}
        json:
          type: token_endpoint
          config:
            url: ${vars.id}/json
            body: {user: me, ttl: 60}
            token_path: $.access_token
            expiry_path: $.expires_in
            apply_as: {header: Authorization, template: "Session {token}"}
        form:
          type: token_endpoint
          config: {url: "${vars.id}/form", token_path: $.access_token, encoding: form, body: {pin: 0123}}
      source: {type: sqs, config: {queue_url: "${env:QUEUE}", max_messages: 1}}
      sink:
        - {type: http, config: {url: "${vars.to}/none", method: put, batch_mode: Array}}
        - {type: http, config: {url: "${vars.to}/bearer", auth: {type: bearer, config: {token: 0123}}}}
        - type: http
          config: {url: "${vars.to}/basic", auth: {type: basic, config: {username: u, password: p}}}
        - type: http
          config:
            url: ${vars.to}/custom
            auth: {type: custom, config: {headers: {Authorization: Key custom}}}
        - {type: http, config: {url: "${vars.to}/fixed", auth: {ref: fixed}}}
        - {type: http, config: {url: "${vars.to}/oauth", auth: {ref: oauth}}}
        - {type: http, config: {url: "${vars.to}/oauth-too", auth: {ref: oauth}}}
        - {type: http, config: {url: "${vars.to}/refresh", auth: {ref: refresh}}}
        - {type: http, config: {url: "${vars.to}/json", auth: {ref: json}}}
        - {type: http, config: {url: "${vars.to}/form", auth: {ref: form}}}
      """;

  @AutoClose private final EmbeddedSqs sqs = EmbeddedSqs.start();
  @AutoClose private final RecordingEndpoint endpoint = RecordingEndpoint.start();
  @AutoClose private final RecordingEndpoint issuer = RecordingEndpoint.start(HttpAuthIT::token);

  @Test
  void everyKindReachesTheEndpoint(@TempDir Path directory) throws Exception {
    String queue = sqs.createQueue("orders");
    sqs.send(queue, List.of("7"));

    Exit exit =
        SluiceProcess.in(directory)
            .config(CONFIG)
            .env("QUEUE", queue)
            .env("ISSUER", issuer.url())
            .env("ENDPOINT", endpoint.url())
            .run("run");

    assertThat(exit.status()).as(exit.stderr()).isZero();
    assertThat(endpoint.requests())
        .map(
            sent ->
                "%s %s %s %s"
                    .formatted(
                        sent.method(), sent.uri(), sent.body(), sent.header("Authorization")))
        .containsExactlyInAnyOrder(
            "PUT /none [7] null",
            "POST /bearer 7 Bearer 0123",
            "POST /basic 7 Basic dTpw",
            "POST /custom 7 Key custom",
            "POST /fixed 7 Key fixed",
            "POST /oauth 7 Bearer for/oauth",
            "POST /oauth-too 7 Bearer for/oauth",
            "POST /refresh 7 Bearer for/refresh",
            "POST /json 7 Session for/json",
            "POST /form 7 Bearer for/form");
    assertThat(issuer.requests())
        .map(Request::body)
        .containsExactlyInAnyOrder(
            "grant_type=client_credentials&client_id=me&client_secret=shh&scope=a+b",
            "grant_type=refresh_token&client_id=me&client_secret=shh&refresh_token=first",
            "{\"user\":\"me\",\"ttl\":60}",
            "pin=0123");
    assertThat(directory.resolve("tokens/partner.json")).content().contains("second");
  }

  private static Response token(Request request) {
    return Response.json(
        "{\"access_token\":\"for%s\",\"expires_in\":3600,\"refresh_token\":\"second\"}"
            .formatted(request.uri()));
  }
}
