package dev.sluice.bench.contender;

import dev.sluice.bench.standin.Addresses;
import dev.sluice.bench.standin.Route;
import dev.sluice.bench.workload.Workload;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

/** Sluice as users run it: the launcher, {@code serve} and a config file. */
record SluiceCommand(Path launcher) {
  /** The launcher builds Sluice on first use. */
  void build() throws IOException, InterruptedException {
    Process version =
        new ProcessBuilder(launcher.toString(), "--version")
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.INHERIT)
            .start();
    if (version.waitFor() != 0) {
      throw new IOException(launcher + " --version exited with status " + version.exitValue());
    }
  }

  ProcessBuilder command(Assignment assignment) throws IOException {
    Path file = assignment.directory().resolve(assignment.workload().name() + "-sluice.yaml");
    Files.writeString(file, config(assignment.workload(), assignment.addresses()));
    var command = new ProcessBuilder(launcher.toString(), "serve", file.toString());
    // Replaces an inherited value, which would change the figures without showing in the report.
    command.environment().put("JAVA_OPTS", String.join(" ", assignment.runtimeOptions()));
    return command;
  }

  private static String config(Workload workload, Addresses addresses) {
    return """
        source:
          type: sqs
          config: { queue_url: "%s", endpoint_url: "%s", region: %s }
        sink: %s
        observability: { prometheus: { listen: "127.0.0.1:0" } }
        """
        .formatted(
            addresses.queueUrl(), addresses.sqsUrl(), Addresses.REGION, sink(workload, addresses));
  }

  private static String sink(Workload workload, Addresses addresses) {
    Route route = workload.conditions().route();
    if (route == Route.QUEUE_TO_ENDPOINT) {
      String concurrency = workload.tuned() ? ", concurrency: " + workload.concurrency() : "";
      return "{ type: http, config: { url: '%s'%s } }"
          .formatted(addresses.endpointUrl(), concurrency);
    }
    return "{ type: %s, config: { %s: '%s', endpoint_url: '%s', region: %s } }"
        .formatted(
            route.endsAtTopic() ? "sns" : "sqs",
            route.endsAtTopic() ? "topic" : "queue_url",
            addresses.destination(),
            addresses.endpointUrl(),
            Addresses.REGION);
  }
}
