package dev.skep.benchmarks.soak;

/**
 * Something that the server's JVM uses, and that must stay level. It may rise by a share of its
 * early median plus a fixed slack, which allows for the statements that a sample happens to catch.
 */
enum Resource {
  HEAP("Heap after GC (MB)", 10, 16),
  CODE_CACHE("Code cache (MB)", 15, 8),
  METASPACE("Metaspace (MB)", 10, 8),
  THREADS("Threads", 15, 20),
  DESCRIPTORS("Descriptors", 5, 15),
  RESIDENT("Resident (MB)", 15, 64),
  SCRATCH("Scratch (MB)", 10, 16),
  SCRATCH_ENTRIES("Scratch files and folders", 20, 100);

  private final String title;
  private final int percent;
  private final int slack;

  Resource(String title, int percent, int slack) {
    this.title = title;
    this.percent = percent;
    this.slack = slack;
  }

  String title() {
    return title;
  }

  double limit(double earlyMedian) {
    return earlyMedian * (100 + percent) / 100 + slack;
  }
}
