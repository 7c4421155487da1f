package dev.sluice.cli.config.format;

import static dev.sluice.cli.config.format.AuthOptions.PASSWORD;
import static dev.sluice.cli.config.format.AuthOptions.TOKEN;
import static dev.sluice.cli.config.format.AuthOptions.USERNAME;

import dev.sluice.cli.config.model.AuthConfig;
import dev.sluice.cli.config.model.Secret;
import dev.sluice.cli.config.schema.Choice;
import dev.sluice.cli.config.schema.Option;
import dev.sluice.cli.config.schema.Section;
import dev.sluice.cli.config.schema.Values;
import java.util.List;
import java.util.Map;

/** The types of entry under the top-level {@code auth}, and the keys of the static one. */
final class AuthCatalogOptions {
  private static final Option<String> HEADER =
      Option.of("header", AuthOptions.HEADER_NAME, "The one header to add.");
  private static final Option<Secret> VALUE =
      Option.of("value", AuthOptions.HEADER_VALUE.map(Secret::new), "That header's value.")
          .secret();

  static final Choice<AuthConfig> ENTRY =
      Choice.of(
              "Auth provider",
              "An entry of the top-level `auth`. A fetched token is renewed before it expires,"
                  + " and once after a 401.",
              List.of(
                  new Section<>(
                      "static",
                      "The first that is given of `token`, `header` with `value`, and `username`"
                          + " with `password`.",
                      List.of(TOKEN, HEADER, VALUE, USERNAME, PASSWORD),
                      AuthCatalogOptions::fixed),
                  OAuthOptions.CLIENT_CREDENTIALS,
                  OAuthOptions.REFRESH,
                  TokenEndpointOptions.SECTION))
          .refusing("flow", "oauth1");

  private AuthCatalogOptions() {}

  private static AuthConfig fixed(Values values) {
    if (values.has(TOKEN)) {
      return new AuthConfig.Bearer(values.get(TOKEN));
    }
    if (values.has(HEADER) && values.has(VALUE)) {
      return new AuthConfig.Headers(Map.of(values.get(HEADER), values.get(VALUE)));
    }
    if (values.has(USERNAME) && values.has(PASSWORD)) {
      return AuthOptions.basic(values);
    }
    throw new IllegalArgumentException(
        "needs token, or header and value, or username and password");
  }
}
