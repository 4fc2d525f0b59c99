package dev.skep.benchmarks.soak;


/** What must never happen in a soak. */
enum Fault {
  BROKEN_WRITE("Writes that are lost, doubled, partial or there though refused"),
  WRONG_ANSWER("Wrong answers"),
  FAILED_STATEMENT("Well-behaved statements that failed, other than with their killed worker"),
  UNCONTAINED_RUNAWAY("Runaways that did not end as they should"),
  SERVER_DOWN("Times that the server had died or could not be measured");

  private final String description;

  Fault(String description) {
    this.description = description;
  }

  String description() {
    return description;
  }
}
