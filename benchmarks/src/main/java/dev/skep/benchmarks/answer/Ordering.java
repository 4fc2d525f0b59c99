package dev.skep.benchmarks.answer;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The ORDER BY and LIMIT that end a query. This reads benchmark queries, which have no comments; it
 * is not a parser of HiveQL.
 */
final class Ordering {
  private static final Pattern LIMIT = Pattern.compile("(?i)\\sLIMIT\\s+(\\d+)\\s*$");
  private static final Pattern ORDER_BY = Pattern.compile("(?is)\\bORDER\\s+BY\\s(.*)");
  private static final Pattern INNERMOST = Pattern.compile("'[^']*'|\\([^()']*\\)");
  private static final Pattern PLAIN_KEY =
      Pattern.compile("(?i)(?:\\w+\\.)?(\\w+)(?:\\s+(?:ASC|DESC))?(?:\\s+NULLS\\s+\\w+)?");

  private final String withoutLimit;
  private final OptionalInt limit;

  Ordering(String sql) {
    Matcher clause = LIMIT.matcher(sql);
    boolean limited = clause.find();
    withoutLimit = limited ? sql.substring(0, clause.start()) : sql;
    limit = limited ? OptionalInt.of(Integer.parseInt(clause.group(1))) : OptionalInt.empty();
  }

  String withoutLimit() {
    return withoutLimit;
  }

  /** Whether the LIMIT may have cut rows off this answer. */
  boolean mayHaveCut(Answer answer) {
    return limit.equals(OptionalInt.of(answer.rows().size()));
  }

  /**
   * The sort keys that are columns of the answer. However ties are broken, every right answer has
   * the same sequence of values in them.
   */
  List<Integer> sortedColumns(Answer answer) {
    List<Integer> columns = new ArrayList<>();
    for (String key : keys()) {
      OptionalInt column = column(key.strip(), answer.labels());
      column.ifPresent(columns::add);
      if (column.isPresent() && answer.isApproximate(column.getAsInt())) {
        // Rounding decides which rows tie on this key, and so whether later keys are used.
        break;
      }
    }
    return columns;
  }

  private List<String> keys() {
    // Subqueries and windows have their own ORDER BY, and calls have their own commas.
    String outermost = withoutLimit;
    while (INNERMOST.matcher(outermost).find()) {
      outermost = INNERMOST.matcher(outermost).replaceAll(" ? ");
    }
    Matcher clause = ORDER_BY.matcher(outermost);
    return clause.find() ? List.of(clause.group(1).split(",")) : List.of();
  }

  private static OptionalInt column(String key, List<String> labels) {
    Matcher plain = PLAIN_KEY.matcher(key);
    if (!plain.matches()) {
      return OptionalInt.empty();
    }
    String name = plain.group(1);
    int[] candidates =
        IntStream.range(0, labels.size())
            .filter(
                i ->
                    name.equals(Integer.toString(i + 1))
                        || name.equalsIgnoreCase(unqualified(labels.get(i))))
            .toArray();
    return candidates.length == 1 ? OptionalInt.of(candidates[0]) : OptionalInt.empty();
  }

  private static String unqualified(String label) {
    return label.substring(label.lastIndexOf('.') + 1);
  }
}
