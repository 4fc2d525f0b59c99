package dev.skep.benchmarks.client;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Translates a benchmark's query from HiveQL into standard SQL that asks for the same answer. This
 * is not a parser. Each rule rewrites a list of terms, where a term is a token, or a pair of
 * parentheses whose contents have been translated already.
 */
final class StandardSql {
  private static final Pattern TOKEN =
      Pattern.compile("--.*|'[^']*'|`[^`]*`|[\\d.]+[eE][-+]\\d+|[\\w.]+|[<>=!|]+|\\S");
  private static final Pattern DATE = Pattern.compile("'(\\d{4})-(\\d\\d?)-(\\d\\d?)'");

  /** The words that HiveQL allows as names, and a peer does not. */
  private static final String RESERVED = "at|returns";

  private StandardSql() {}

  static String of(String hiveQl) {
    Iterator<String> tokens =
        TOKEN
            .matcher(hiveQl)
            .results()
            .map(MatchResult::group)
            .filter(token -> !token.startsWith("--"))
            .iterator();
    return String.join(" ", terms(tokens));
  }

  /** Translates up to the closing parenthesis, or the end. */
  private static List<String> terms(Iterator<String> tokens) {
    List<String> terms = new ArrayList<>();
    while (tokens.hasNext()) {
      String token = tokens.next();
      if (token.equals(")")) {
        break;
      }
      if (token.equals("(")) {
        addParentheses(terms, terms(tokens));
      } else {
        terms.add(token);
      }
    }
    quoteNames(terms);
    typeDates(terms);
    respellIntervals(terms);
    divideAsHive(terms);
    sortNullsFirst(terms);
    return terms;
  }

  private static void addParentheses(List<String> terms, List<String> contents) {
    int last = terms.size() - 1;
    if (is(terms, last, "concat")) {
      // DuckDB's concat skips NULLs, and its operator does not.
      terms.set(
          last,
          contents.stream()
              .map(term -> term.equals(",") ? ") || (" : term)
              .collect(joining(" ", "(( ", " ))")));
    } else if (is(terms, last, "avg")) {
      // Trino rounds the average of decimals to their own scale.
      contents.add(is(contents, 0, "distinct") ? 1 : 0, "1e0 * (");
      terms.add("(" + String.join(" ", contents) + " ))");
    } else {
      terms.add("(" + String.join(" ", contents) + ")");
    }
  }

  /** {@code `order count`} becomes {@code "order count"}. */
  private static void quoteNames(List<String> terms) {
    terms.replaceAll(
        term ->
            term.startsWith("`") || term.matches("(?i)" + RESERVED)
                ? '"' + term.replace("`", "").replace("\"", "\"\"") + '"'
                : term);
  }

  /**
   * {@code '2001-1-27'} becomes {@code DATE '2001-01-27'}, as Trino compares no text with a date.
   */
  private static void typeDates(List<String> terms) {
    for (int i = 0; i < terms.size(); i++) {
      Matcher date = DATE.matcher(terms.get(i));
      if (date.matches() && !is(terms, i - 1, "date")) {
        terms.set(
            i,
            "DATE '%s-%s-%s'"
                .formatted(date.group(1), twoDigits(date.group(2)), twoDigits(date.group(3))));
      }
    }
  }

  private static String twoDigits(String number) {
    return number.length() == 1 ? "0" + number : number;
  }

  /** {@code INTERVAL 30 days} becomes {@code INTERVAL '30' day}. */
  private static void respellIntervals(List<String> terms) {
    for (int i = 0; i + 2 < terms.size(); i++) {
      if (is(terms, i, "interval")) {
        terms.set(i + 1, terms.get(i + 1).replaceFirst("^\\d+$", "'$0'"));
        terms.set(i + 2, terms.get(i + 2).replaceFirst("(?i)s$", ""));
      }
    }
  }

  /**
   * {@code a / b} becomes {@code a * 1e0 / nullif(b, 0)}. Hive keeps the fraction of a quotient,
   * even of integers, and gives NULL for a division by zero.
   */
  private static void divideAsHive(List<String> terms) {
    for (int i = 0; i + 1 < terms.size(); i++) {
      if (terms.get(i).equals("/")) {
        terms.add(endOfOperand(terms, i + 1), ", 0)");
        terms.set(i, "* 1e0 / nullif(");
      }
    }
  }

  private static int endOfOperand(List<String> terms, int start) {
    if (is(terms, start, "[-+]")) {
      return endOfOperand(terms, start + 1);
    }
    int end = start + 1;
    if (is(terms, start, "case")) {
      while (end < terms.size() && !is(terms, end, "end")) {
        end = is(terms, end, "case") ? endOfOperand(terms, end) : end + 1;
      }
      return end + 1;
    }
    if (is(terms, end, "\\(.*")) {
      end++;
    }
    return is(terms, end, "over") ? end + 2 : end;
  }

  /**
   * Adds {@code NULLS FIRST} to each ascending key, which is the order that Hive's sessions have.
   */
  private static void sortNullsFirst(List<String> terms) {
    boolean sorting = false;
    for (int i = 0; i < terms.size(); i++) {
      boolean lastKey = i + 1 == terms.size() || is(terms, i + 1, "limit|rows|range");
      if (sorting
          && (lastKey || is(terms, i + 1, ","))
          && !is(terms, i, "desc")
          && !is(terms, i - 1, "nulls")) {
        terms.set(i, terms.get(i) + " NULLS FIRST");
      }
      sorting = (sorting && !lastKey) || (is(terms, i - 1, "order") && is(terms, i, "by"));
    }
  }

  private static boolean is(List<String> terms, int index, String pattern) {
    return index >= 0 && index < terms.size() && terms.get(index).matches("(?is)" + pattern);
  }
}
