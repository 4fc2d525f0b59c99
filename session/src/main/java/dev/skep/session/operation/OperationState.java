package dev.skep.session.operation;

/**
 * Where an operation stands. It only moves down this list, and stays in the first end it reaches.
 */
public enum OperationState {
  COMPILING,
  QUEUED,
  RUNNING,
  FINISHED,
  FAILED,
  CANCELLED,
  TIMED_OUT;

  public boolean isDone() {
    return compareTo(FINISHED) >= 0;
  }
}
