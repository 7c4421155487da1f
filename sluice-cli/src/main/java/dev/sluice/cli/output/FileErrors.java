package dev.sluice.cli.output;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Words for file errors, many of whose own messages are only the path. */
public final class FileErrors {
  private FileErrors() {}

  /** Returns what went wrong, without the path. */
  public static String reason(IOException failure) {
    String reason =
        switch (failure) {
          case NoSuchFileException e -> "no such file or directory";
          case AccessDeniedException e -> "permission denied";
          case FileAlreadyExistsException e -> "a file is in the way";
          case CharacterCodingException e -> "it is not UTF-8 text; save it as UTF-8";
          case FileSystemException e -> e.getReason();
          default -> failure.getMessage();
        };
    return Objects.requireNonNullElse(reason, failure.getClass().getSimpleName());
  }
}
