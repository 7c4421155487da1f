package dev.sluice.cli.config.format;

import dev.sluice.cli.config.model.AuthConfig;
import dev.sluice.cli.config.model.Secret;
import dev.sluice.cli.config.schema.ListOf;
import dev.sluice.cli.config.schema.Option;
import dev.sluice.cli.config.schema.Scalar;
import dev.sluice.cli.config.schema.Section;
import dev.sluice.cli.config.schema.Values;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** The keys of the two OAuth 2 grants. */
final class OAuthOptions {
  static final Option<Double> EXPIRY_RATIO =
      Option.of(
              "expiry_ratio",
              Scalar.ratio(),
              "The share of a token's life after which to renew it.")
          .byDefault("0.9");

  private static final Option<URI> TOKEN_URL =
      Option.of("token_url", HttpOptions.URL_TYPE, "Where to ask for a token.").required();
  private static final Option<String> CLIENT_ID =
      Option.of("client_id", Scalar.text(), "The client's id.").required();
  private static final Option<Secret> CLIENT_SECRET =
      Option.of("client_secret", Types.SECRET, "The client's secret.").required().secret();
  private static final Option<List<String>> SCOPES =
      Option.of("scopes", new ListOf<>(Scalar.text()), "The scopes to ask for.");
  private static final Option<Secret> REFRESH_TOKEN =
      Option.of("refresh_token", Types.SECRET, "The refresh token to start from.")
          .required()
          .secret();

  private static final Option<Path> DIRECTORY =
      Option.of("path", Types.PATH, "The directory.").required();
  private static final Option<String> KEY =
      Option.of(
              "key",
              Scalar.text().where(key -> key.matches("[^/\\\\\\p{Cc}]+"), "a plain file name"),
              "The file's name, without `.json`.")
          .required();
  private static final Option<Path> PERSIST =
      Option.of(
          "persist",
          new Section<>(
              "Saved refresh token",
              "The file that keeps a rotated refresh token for the next start.",
              List.of(DIRECTORY, KEY),
              values -> values.get(DIRECTORY).resolve(values.get(KEY) + ".json")),
          "Where to save a rotated refresh token.");

  static final Section<AuthConfig> CLIENT_CREDENTIALS =
      new Section<>(
          "oauth2",
          "A bearer token from OAuth 2's client credentials grant.",
          List.of(TOKEN_URL, CLIENT_ID, CLIENT_SECRET, SCOPES, EXPIRY_RATIO),
          values ->
              new AuthConfig.ClientCredentials(
                  client(values), values.find(SCOPES).orElse(List.of()), values.get(EXPIRY_RATIO)));

  static final Section<AuthConfig> REFRESH =
      new Section<>(
          "oauth2_refresh",
          "A bearer token from OAuth 2's refresh token grant.",
          List.of(TOKEN_URL, CLIENT_ID, CLIENT_SECRET, REFRESH_TOKEN, PERSIST, EXPIRY_RATIO),
          values ->
              new AuthConfig.RefreshToken(
                  client(values),
                  values.get(REFRESH_TOKEN),
                  values.find(PERSIST),
                  values.get(EXPIRY_RATIO)));

  private OAuthOptions() {}

  private static AuthConfig.Client client(Values values) {
    return new AuthConfig.Client(
        values.get(TOKEN_URL), values.get(CLIENT_ID), values.get(CLIENT_SECRET));
  }
}
