package dev.sluice.cli.config.tree;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads the small text files that make up a config. */
public final class TextFile {
  private static final int LARGEST = Limits.FILE_MIB << 20;

  private TextFile() {}

  /** Returns the text of a file in UTF-8, or in the encoding that its byte order mark names. */
  public static String read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST + 1);
      if (bytes.length > LARGEST) {
        throw new IOException("it is larger than " + Limits.FILE_MIB + " MiB");
      }
      StringWriter text = new StringWriter();
      new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
      return text.toString();
    }
  }
}
