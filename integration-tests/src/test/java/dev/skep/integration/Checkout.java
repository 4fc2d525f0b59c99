package dev.skep.integration;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files of the checkout under test. Maven runs tests in their module's directory. */
public final class Checkout {
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  private Checkout() {}

  /** A new directory under {@code target}. It outlives the run, so that logs can be read. */
  public static Path newDirectory(String prefix) {
    try {
      Path parent = Files.createDirectories(ROOT.resolve("integration-tests/target/servers"));
      return Files.createTempDirectory(parent, prefix + "-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
