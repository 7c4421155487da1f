package dev.sluice.cli.config.model;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How HTTP requests are authenticated. */
public sealed interface AuthConfig {
  /** Not at all. */
  record None() implements AuthConfig {}

  /** A fixed bearer token. */
  record Bearer(Secret token) implements AuthConfig {}

  /** HTTP basic authentication. */
  record Basic(String username, Secret password) implements AuthConfig {}

  /** Fixed headers. */
  record Headers(Map<String, Secret> headers) implements AuthConfig {}

  /** An entry of {@link Config#auth}. */
  record Ref(String name) implements AuthConfig {}

  /** OAuth 2's client credentials grant. */
  record ClientCredentials(Client client, List<String> scopes, double expiryRatio)
      implements AuthConfig {}

  /** OAuth 2's refresh token grant. */
  record RefreshToken(Client client, Secret token, Optional<Path> savedIn, double expiryRatio)
      implements AuthConfig {}

  /** A token taken from any JSON reply. */
  record TokenEndpoint(
      URI url,
      String method,
      Optional<Body> body,
      String tokenPath,
      Optional<String> expiryPath,
      Optional<ApplyAs> applyAs,
      double expiryRatio)
      implements AuthConfig {}

  /** An OAuth 2 client. */
  record Client(URI tokenUrl, String id, Secret secret) {}

  /** The header that carries a fetched token, and its value around {@code {token}}. */
  record ApplyAs(String header, String template) {}

  /** What is sent to a token endpoint. */
  sealed interface Body {
    /** A JSON document. */
    record Json(Secret text) implements Body {}

    /** A URL-encoded form. */
    record Form(Map<String, Secret> fields) implements Body {}
  }
}
