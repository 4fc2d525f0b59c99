package dev.skep.integration.conformance;

import java.util.Locale;

/** How an outcome stands to the recorded answer. */
enum Verdict {
  PASS,
  LABELS_DIFFER,
  TYPES_DIFFER,
  VALUES_DIFFER,
  ERROR_DIFFERS,
  MISSING_ERROR,
  UNEXPECTED_ERROR,
  SETUP_FAILED,
  NOT_RECORDED,
  NO_ANSWER;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
