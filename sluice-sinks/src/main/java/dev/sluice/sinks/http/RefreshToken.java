package dev.sluice.sinks.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import com.jayway.jsonpath.JsonPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.json.JsonMapper;

/** An OAuth refresh token, which the server may replace at each use, and its file. */
final class RefreshToken {
  private static final JsonPath TOKEN = TokenCall.path("$.refresh_token");
  private static final JsonPath DESCENDS_FROM = TokenCall.path("$.descends_from");

  private final String configured;
  private final @Nullable Path file;
  private @Nullable String latest;

  RefreshToken(String configured, @Nullable Path file) {
    this.configured = configured;
    this.file = file == null ? null : file.toAbsolutePath();
  }

  String current() throws TokenException {
    if (latest == null) {
      latest = file != null && Files.exists(file) ? load(file) : configured;
    }
    return latest;
  }

  /** A saved token gives way when the user has configured a new one since. */
  private String load(Path from) throws TokenException {
    try {
      TokenCall.Fields saved = TokenCall.Fields.parse(Files.readString(from));
      boolean stale = saved.text(DESCENDS_FROM).filter(id -> !id.equals(fingerprint())).isPresent();
      return stale ? configured : saved.text(TOKEN).orElse(configured);
    } catch (IOException e) {
      throw new TokenException("cannot read the saved refresh token: " + e);
    }
  }

  /** Adopts the reply's refresh token, if it has a new one. */
  void rotate(TokenCall.Fields reply) {
    String rotated = reply.text(TOKEN).orElse(null);
    if (rotated == null || rotated.equals(latest)) {
      return;
    }
    latest = rotated;
    try {
      if (file != null) {
        save(file, rotated);
      }
    } catch (IOException e) {
      // The old token is spent, so this process must go on with the new one whatever the disk says.
      LoggerFactory.getLogger(HttpSink.class)
          .warn(
              "cannot save the new refresh token, so a restart may not sign in: {}", e.toString());
    }
  }

  private void save(Path to, String token) throws IOException {
    Path folder = Files.createDirectories(to.resolveSibling(".").normalize().toAbsolutePath());
    // A temporary file is readable by its owner alone, and the move keeps that.
    Path draft = Files.createTempFile(folder, ".token", null);
    try {
      Map<String, String> fields = Map.of("refresh_token", token, "descends_from", fingerprint());
      Files.write(draft, JsonMapper.shared().writeValueAsBytes(fields), WRITE, SYNC);
      Files.move(draft, to, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private String fingerprint() {
    return UUID.nameUUIDFromBytes(configured.getBytes(UTF_8)).toString();
  }
}
