package dev.sluice.bench.soak;

import dev.sluice.bench.harness.ConsumerProcess;
import dev.sluice.bench.harness.Proc;
import dev.sluice.bench.standin.Addresses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One {@code sluice serve} process. Its name is also its access key id. */
final class Worker implements AutoCloseable {
  static final int LEASE_SECONDS = 9;

  /** A little over Sluice's own deadline for stopping. */
  private static final Duration STOP_DEADLINE = Duration.ofSeconds(30);

  private static final Duration HEAP_DEADLINE = Duration.ofSeconds(30);
  private static final Pattern HEAP_TOTAL = Pattern.compile("(?m)^Total +\\d+ +(\\d+)$");

  /**
   * How to start one.
   *
   * @param directory where its config and its log go
   * @param sinkOptions the keys of the HTTP sink, other than its URL
   */
  record Launch(Path launcher, Path directory, int heapMegabytes, String sinkOptions) {}

  final String name;
  private final Path directory;
  private final Process process;
  private final Thread killOnExit;

  Worker(String name, Launch launch, World world) throws IOException {
    this.name = name;
    directory = Files.createDirectories(launch.directory());
    Path config = Files.writeString(directory.resolve(name + ".yaml"), config(launch, world));
    var command = new ProcessBuilder(launch.launcher().toString(), "serve", config.toString());
    ConsumerProcess.isolate(command);
    command.environment().put("AWS_ACCESS_KEY_ID", name);
    command.environment().put("JAVA_OPTS", "-Xmx" + launch.heapMegabytes() + "m");
    process =
        command
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve(name + ".log").toFile())
            .start();
    killOnExit = new Thread(this::kill);
    Runtime.getRuntime().addShutdownHook(killOnExit);
  }

  void requireAlive() throws IOException {
    if (!process.isAlive()) {
      throw new IOException(name + " exited by itself with status " + process.exitValue());
    }
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Sends SIGTERM. The result is the exit status, or a timeout at the deadline. */
  CompletableFuture<Integer> terminate() {
    process.destroy();
    return process
        .onExit()
        .thenApply(Process::exitValue)
        .orTimeout(STOP_DEADLINE.toSeconds(), TimeUnit.SECONDS);
  }

  double peakResidentMegabytes() throws IOException {
    return Proc.of(process.pid()).peakResidentMegabytes();
  }

  /** What is left after a full collection, which taking a class histogram forces. */
  double liveHeapMegabytes() throws IOException, InterruptedException {
    Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    Path histogram = directory.resolve(name + ".heap");
    Process tool =
        new ProcessBuilder(jcmd.toString(), Long.toString(process.pid()), "GC.class_histogram")
            .redirectErrorStream(true)
            .redirectOutput(histogram.toFile())
            .start();
    if (!tool.waitFor(HEAP_DEADLINE.toSeconds(), TimeUnit.SECONDS)) {
      tool.destroyForcibly();
    }
    Matcher total = HEAP_TOTAL.matcher(Files.readString(histogram));
    if (!total.find()) {
      throw new IOException("jcmd could not measure the heap of " + name + "; see " + histogram);
    }
    return Long.parseLong(total.group(1)) / (double) (1 << 20);
  }

  @Override
  public void close() {
    kill();
    Runtime.getRuntime().removeShutdownHook(killOnExit);
  }

  private static String config(Launch launch, World world) {
    return """
        source:
          type: sqs
          config:
            queue_url: "%s"
            endpoint_url: "%s"
            region: %s
            wait_time_seconds: 1
            visibility_extension_secs: %s
        sink:
          type: http
          config: { url: "%s", %s }
        resilience: { retry: { base_ms: 500, max_ms: 2000 } }
        observability: { prometheus: { listen: "127.0.0.1:0" } }
        """
        .formatted(
            world.queueUrl,
            world.sqsUrl,
            Addresses.REGION,
            LEASE_SECONDS,
            world.endpoint.url(),
            launch.sinkOptions());
  }
}
