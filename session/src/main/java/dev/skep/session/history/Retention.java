package dev.skep.session.history;

import java.time.Duration;
import java.time.Instant;

/** How long, and in how many bytes, the history is kept. */
public record Retention(Duration age, long bytes) {
  private static final long LARGEST_FILE = 256 << 10;
  private static final int LEAST_FILES = 32;

  public boolean keepsAnything() {
    return bytes > 0 && age.compareTo(Duration.ZERO) > 0;
  }

  /** Statements that ended before this are forgotten. */
  public Instant oldest() {
    Instant now = Instant.now();
    return age.compareTo(Duration.between(Instant.EPOCH, now)) < 0 ? now.minus(age) : Instant.EPOCH;
  }

  /** Files are deleted whole, so each holds only a small part of the allowed size. */
  long fileBytes() {
    return Math.min(LARGEST_FILE, bytes / LEAST_FILES);
  }

  /** Likewise, each holds only a small part of the allowed age. */
  Duration fileSpan() {
    return age.dividedBy(LEAST_FILES);
  }
}
