package dev.sluice.sinks.jsonl;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The turn at a dead-letter file, among all threads and processes. Whoever appends to the file or
 * rewrites it takes a turn first, and opens it afterwards.
 *
 * <p>The lock is on a hidden file beside it, as one on the file itself would stay behind with the
 * old copy when the file is replaced.
 */
public final class DeadLetterLock implements Closeable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration POLL = Duration.ofMillis(2);

  /** The system's locks belong to a whole process, so its threads need one of their own. */
  private static final Map<Path, Semaphore> TURNS = new ConcurrentHashMap<>();

  private final Semaphore turn;
  private @Nullable FileChannel channel;

  private DeadLetterLock(Semaphore turn) {
    this.turn = turn;
  }

  /** Waits up to 30 seconds for the turn at a file, which need not exist yet. */
  public static DeadLetterLock take(Path file) throws IOException {
    Path real = realPath(file.toAbsolutePath());
    Semaphore turn = TURNS.computeIfAbsent(real, ignored -> new Semaphore(1));
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!turn.tryAcquire()) {
      pause(deadline);
    }
    DeadLetterLock lock = new DeadLetterLock(turn);
    try {
      // Nobody rewrites a device or a pipe.
      if (Files.isRegularFile(real) || !Files.exists(real)) {
        lock.exclude(real.resolveSibling("." + real.getFileName() + ".lock"), deadline);
      }
      return lock;
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  private void exclude(Path lockFile, long deadline) throws IOException {
    FileChannel opened = OwnerOnly.open(lockFile, CREATE, WRITE);
    channel = opened;
    while (opened.tryLock() == null) {
      pause(deadline);
    }
  }

  private static Path realPath(Path file) throws IOException {
    return Files.isRegularFile(file)
        ? file.toRealPath()
        : requireNonNull(file.getParent()).toRealPath().resolve(file.getFileName());
  }

  private static void pause(long deadline) throws IOException {
    if (System.nanoTime() - deadline > 0) {
      throw new IOException("it has been locked for " + PATIENCE.toSeconds() + " s");
    }
    try {
      Thread.sleep(POLL);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for its lock");
    }
  }

  @Override
  public void close() throws IOException {
    try {
      if (channel != null) {
        channel.close();
      }
    } finally {
      turn.release();
    }
  }
}
