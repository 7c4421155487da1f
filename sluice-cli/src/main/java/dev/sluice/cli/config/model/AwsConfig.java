package dev.sluice.cli.config.model;

import java.net.URI;
import java.util.Optional;

/** How to reach one AWS service. What is absent is left to the SDK. */
public record AwsConfig(
    Optional<String> region, Optional<URI> endpoint, CredentialsConfig credentials) {}
