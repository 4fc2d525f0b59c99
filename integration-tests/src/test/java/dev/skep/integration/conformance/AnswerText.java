package dev.skep.integration.conformance;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An answer as case files hold it: lines that each start with a key, such as {@code row}. */
record AnswerText(List<String> lines) {
  static final AnswerText NONE = new AnswerText(List.of());
  private static final int LONGEST_MESSAGE = 300;

  /** What recording would write for this outcome. */
  static AnswerText of(Block block, Outcome outcome) {
    if (outcome instanceof Outcome.Broken broken) {
      return new AnswerText(List.of(line("broken", broken.reason())));
    }
    if (outcome instanceof Outcome.Refused refused) {
      String message =
          refused.message().lines().findFirst().orElse("").replaceAll("; Query ID:.*", "");
      return new AnswerText(
          List.of(
              line(refused.isGeneric() ? "generic" : "code", refused.identity()),
              line(
                  "message",
                  message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)).strip())));
    }
    if (outcome instanceof Outcome.Rows rows) {
      Stream<String> columns =
          Stream.of(
              line("labels", Cells.encode(rows.labels())),
              line("types", Cells.encode(rows.types())));
      return new AnswerText(Stream.concat(columns, body(block, rows)).toList());
    }
    return new AnswerText(List.of("(no result set)"));
  }

  static String line(String key, String text) {
    return String.format("%-8s%s", key, text);
  }

  /** The texts of the lines with this key. */
  List<String> field(String key) {
    String prefix = line(key, "");
    return lines.stream()
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.substring(prefix.length()))
        .toList();
  }

  private static Stream<String> body(Block block, Outcome.Rows rows) {
    if (block.kind() == Block.Kind.CONTAINS) {
      Pattern wanted = Pattern.compile(block.argument());
      return rows.values().stream()
          .flatMap(row -> wanted.matcher(Cells.loose(row)).results())
          .map(MatchResult::group)
          .map(String::strip)
          .distinct()
          .map(text -> line("has", text));
    }
    Stream<String> encoded = rows.values().stream().map(Cells::encode);
    return (block.isOrdered() ? encoded : encoded.sorted()).map(row -> line("row", row));
  }
}
