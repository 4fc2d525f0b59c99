package dev.skep.benchmarks.soak;

/** What must never happen in a soak. */
enum Fault {
  BROKEN_WRITE("Writes that are lost, doubled, partial or there though refused"),
  WRONG_ANSWER("Wrong answers"),
  FAILED_STATEMENT("Well-behaved statements that failed, other than with their killed worker"),
  UNCONTAINED_RUNAWAY("Runaways that did not end as they should"),
  BREAKDOWN("Times that the server had died, or the soak could not do its work");

  private final String description;

  Fault(String description) {
    this.description = description;
  }

  String description() {
    return description;
  }
}
