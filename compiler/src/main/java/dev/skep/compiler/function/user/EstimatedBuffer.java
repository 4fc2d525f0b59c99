package dev.skep.compiler.function.user;

import dev.skep.compiler.function.aggregate.GrowingAggregate;

/**
 * The state of a user's aggregate, whose size only walking its objects can tell. That is slow, so
 * it is done each time that the input has grown by half. In between, the state is taken to grow as
 * it has so far.
 */
abstract class EstimatedBuffer extends GrowingAggregate.Buffer {
  private static final long FIRST_WEIGHING = 64 << 10;

  /** About what the JVM adds to a value that is kept as an object. */
  private static final int OBJECT_BYTES = 48;

  private long inputBytes;
  private long nextWeighing = FIRST_WEIGHING;
  private double keptShare = 1;

  /** Notes one input. Returns whether it is time to {@link #noteWeight}. */
  boolean noteInput(long bytes) {
    inputBytes += bytes + OBJECT_BYTES;
    return inputBytes >= nextWeighing;
  }

  void noteWeight(long bytes) {
    keptShare = Math.max(0, bytes) / (double) inputBytes;
    nextWeighing = inputBytes + inputBytes / 2;
  }

  @Override
  protected long heapBytes() {
    return (long) (inputBytes * keptShare);
  }

  /** A result is usually much more compact than the objects, but is copied several times. */
  @Override
  protected long resultBytes() {
    return heapBytes();
  }
}
