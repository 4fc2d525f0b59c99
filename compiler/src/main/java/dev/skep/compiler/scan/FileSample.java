package dev.skep.compiler.scan;

import dev.skep.compiler.query.tree.Sampling;
import org.jspecify.annotations.Nullable;

/** The part of a TABLESAMPLE that chooses files. */
public sealed interface FileSample {
  FileSample ALL = new Everything();

  /** No file is left out. */
  record Everything() implements FileSample {}

  /** Whole files, in order, until they hold this share of the bytes. */
  record Share(double fraction) implements FileSample {}

  /** Whole files, in order, until they hold this many bytes. */
  record Bytes(long bytes) implements FileSample {}

  /** The files that may hold rows whose bucket keys hash to {@code bucket} modulo {@code count}. */
  record Bucket(int bucket, int count) implements FileSample {}

  static FileSample of(@Nullable Sampling sampling) {
    if (sampling instanceof Sampling.ByPercent share) {
      return new Share(share.percent() / 100);
    }
    return sampling instanceof Sampling.ByBytes size ? new Bytes(size.bytes()) : ALL;
  }
}
