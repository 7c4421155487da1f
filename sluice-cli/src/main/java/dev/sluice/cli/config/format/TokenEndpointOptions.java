package dev.sluice.cli.config.format;

import dev.sluice.cli.config.model.AuthConfig;
import dev.sluice.cli.config.model.AuthConfig.ApplyAs;
import dev.sluice.cli.config.model.AuthConfig.Body;
import dev.sluice.cli.config.model.Secret;
import dev.sluice.cli.config.schema.Anything;
import dev.sluice.cli.config.schema.MapOf;
import dev.sluice.cli.config.schema.Option;
import dev.sluice.cli.config.schema.Scalar;
import dev.sluice.cli.config.schema.Section;
import dev.sluice.cli.config.schema.Values;
import dev.sluice.cli.config.tree.JsonText;
import dev.sluice.cli.config.tree.Node;
import dev.sluice.sinks.http.TokenSource;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The keys of a provider that takes its token from any JSON reply. */
final class TokenEndpointOptions {
  private static final Scalar<String> JSON_PATH =
      Scalar.text()
          .checkedBy(path -> TokenSource.endpoint(Types.ANY_URL, path))
          .describedAs("a JSONPath");

  private static final Option<URI> URL =
      Option.of("url", HttpOptions.URL_TYPE, "Where to ask for a token.").required();
  private static final Option<String> TOKEN_PATH =
      Option.of("token_path", JSON_PATH, "Where the token is in the reply.").required();
  private static final Option<String> METHOD =
      Option.of("method", HttpOptions.METHOD_TYPE, "The request's method.").byDefault("POST");
  private static final Option<Map<String, Node>> BODY =
      Option.of("body", new MapOf<>(new Anything()), "The fields of the request's body.").secret();
  private static final Option<String> ENCODING =
      Option.of("encoding", Scalar.oneOf("json", "form"), "How the body is written.")
          .byDefault("json");
  private static final Option<String> EXPIRY_PATH =
      Option.of("expiry_path", JSON_PATH, "Where the token's life, in seconds, is in the reply.");

  private static final Option<String> HEADER =
      Option.of("header", AuthOptions.HEADER_NAME, "The header that carries the token.").required();
  private static final Option<String> TEMPLATE =
      Option.of(
              "template",
              AuthOptions.HEADER_VALUE.where(
                  template -> template.contains("{token}"), "text that holds {token}"),
              "The header's value.")
          .byDefault("{token}");
  private static final Option<ApplyAs> APPLY_AS =
      Option.of(
          "apply_as",
          new Section<>(
              "Token header",
              "How a token is sent, if not as a bearer token.",
              List.of(HEADER, TEMPLATE),
              values -> new ApplyAs(values.get(HEADER), values.get(TEMPLATE))),
          "How to send the token. If unset, as a bearer token.");

  static final Section<AuthConfig> SECTION =
      new Section<>(
          "token_endpoint",
          "A token taken from any JSON reply.",
          List.of(
              URL,
              TOKEN_PATH,
              METHOD,
              BODY,
              ENCODING,
              EXPIRY_PATH,
              APPLY_AS,
              OAuthOptions.EXPIRY_RATIO),
          TokenEndpointOptions::tokenEndpoint);

  private TokenEndpointOptions() {}

  private static AuthConfig tokenEndpoint(Values values) {
    Optional<Body> body = values.find(BODY).flatMap(fields -> body(fields, values));
    return new AuthConfig.TokenEndpoint(
        values.get(URL),
        values.get(METHOD),
        body,
        values.get(TOKEN_PATH),
        values.find(EXPIRY_PATH),
        values.find(APPLY_AS),
        values.get(OAuthOptions.EXPIRY_RATIO));
  }

  private static Optional<Body> body(Map<String, Node> fields, Values values) {
    if (values.get(ENCODING).equals("json")) {
      return Optional.of(new Body.Json(new Secret(JsonText.of(fields))));
    }
    return new MapOf<>(Scalar.verbatim().map(Secret::new))
        .read(values.at(BODY))
        .map(Body.Form::new);
  }
}
