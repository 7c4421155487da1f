package dev.sluice.sinks.jsonl;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Opens files that, if they have to be created, only their owner can ever have read. */
final class OwnerOnly {
  private OwnerOnly() {}

  static FileChannel open(Path path, OpenOption... options) throws IOException {
    if (!path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return FileChannel.open(path, options);
    }
    return FileChannel.open(
        path,
        Set.of(options),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
  }
}
