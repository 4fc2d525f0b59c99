package dev.skep.integration.conformance;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a server did with a statement. */
sealed interface Outcome {
  /** It succeeded, with no result set. */
  record Done() implements Outcome {}

  record Rows(List<String> labels, List<String> types, List<List<@Nullable String>> values)
      implements Outcome {}

  record Refused(String state, int code, String message) implements Outcome {
    /** Vendor codes that say only that something failed. */
    private static final Set<Integer> GENERIC_CODES = Set.of(-101, 0, 1, 2, 40000);

    String identity() {
      return state + " " + code;
    }

    boolean isGeneric() {
      return GENERIC_CODES.contains(code);
    }
  }

  /** A timeout or a lost connection, which never satisfies an expected error. */
  record Broken(String reason) implements Outcome {}
}
