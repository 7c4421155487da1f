package dev.sluice.bench.contender;

import dev.sluice.bench.result.Row;
import dev.sluice.bench.standin.Addresses;
import dev.sluice.bench.workload.Workload;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

/** Sluice as users run it: the launcher, {@code serve} and a config file. */
record SluiceCommand(Path launcher) implements Contender {
  @Override
  public String name() {
    return Row.SLUICE;
  }

  @Override
  public String description() {
    return "Sluice, through its launcher";
  }

  /** The launcher builds Sluice on first use. */
  @Override
  public void prepare() throws IOException, InterruptedException {
    Process version =
        new ProcessBuilder(launcher.toString(), "--version")
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.INHERIT)
            .start();
    if (version.waitFor() != 0) {
      throw new IOException(launcher + " --version exited with status " + version.exitValue());
    }
  }

  @Override
  public ProcessBuilder command(Assignment assignment) throws IOException {
    Path file = assignment.directory().resolve(assignment.workload().name() + "-sluice.yaml");
    Files.writeString(file, config(assignment.workload(), assignment.addresses()));
    var command = new ProcessBuilder(launcher.toString(), "serve", file.toString());
    // Replaces an inherited value, which would change the figures without showing in the report.
    command.environment().put("JAVA_OPTS", String.join(" ", assignment.runtimeOptions()));
    return command;
  }

  private static String config(Workload workload, Addresses addresses) {
    String concurrency = workload.tuned() ? ", concurrency: " + workload.concurrency() : "";
    return """
        source:
          type: sqs
          config: { queue_url: "%s", endpoint_url: "%s", region: %s }
        sink:
          type: http
          config: { url: "%s"%s }
        observability: { prometheus: { listen: "127.0.0.1:0" } }
        """
        .formatted(
            addresses.queueUrl(),
            addresses.sqsUrl(),
            Addresses.REGION,
            addresses.endpointUrl(),
            concurrency);
  }
}
