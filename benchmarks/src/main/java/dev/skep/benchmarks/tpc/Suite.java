package dev.skep.benchmarks.tpc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.io.Resources;
import dev.skep.benchmarks.client.BenchmarkException;
import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.data.TableShape;
import dev.skep.benchmarks.data.TextData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A benchmark's tables, rows and queries. The build takes the query texts from Spark's test jar.
 */
public enum Suite {
  TPCDS("TPC-DS", 99),
  TPCH("TPC-H", 22);

  private final String title;
  private final int templates;

  Suite(String title, int templates) {
    this.title = title;
    this.templates = templates;
  }

  /** All tables, by name, with the fact tables partitioned by date. */
  public List<TableShape> tables() {
    return switch (this) {
      case TPCDS -> TpcdsSchema.tables();
      case TPCH -> TpchSchema.tables();
    };
  }

  public TableShape table(String name) {
    return tables().stream()
        .filter(table -> table.name().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new BenchmarkException(
                    "%s has no such table as '%s'; it has %s"
                        .formatted(
                            title,
                            name,
                            tables().stream().map(TableShape::name).collect(joining(", ")))));
  }

  /** A table's rows, which are generated on the calling thread, once for each scale. */
  public TextData text(DataCache cache, Scale scale, TableShape table) {
    return switch (this) {
      case TPCDS -> new TpcdsGenerator(cache, scale).text(table.name());
      case TPCH -> new TpchGenerator(cache, scale).text(table.name());
    };
  }

  public List<SuiteQuery> queries() {
    return IntStream.rangeClosed(1, templates)
        .mapToObj(number -> "q" + number)
        .flatMap(this::variants)
        .toList();
  }

  /**
   * The queries that a name such as {@code q3}, {@code 3} or {@code q14a} means; {@code q14} means
   * both its parts, if it has two.
   */
  public List<SuiteQuery> queries(String name) {
    String canonical = name.strip().toLowerCase(Locale.ROOT).replaceFirst("^q?", "q");
    List<SuiteQuery> found =
        canonical.matches("q\\d+[ab]?") ? variants(canonical).toList() : List.of();
    if (found.isEmpty()) {
      throw new BenchmarkException(
          "%s has no query '%s'; names run from q1 to q%s".formatted(title, name, templates));
    }
    return found;
  }

  private Stream<SuiteQuery> variants(String name) {
    return Stream.of(name, name + "a", name + "b").flatMap(variant -> read(variant).stream());
  }

  private Optional<SuiteQuery> read(String name) {
    URL text = Suite.class.getResource("/" + this + "/" + name + ".sql");
    if (text == null) {
      return Optional.empty();
    }
    try {
      // HiveQL has no number that starts with its decimal point.
      String sql =
          Resources.toString(text, UTF_8)
              .replaceAll("(?m)^--.*", "")
              .replaceAll("(?<=\\s)\\.(?=\\d)", "0.")
              .strip();
      return Optional.of(new SuiteQuery(name, sql, tablesIn(sql)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<TableShape> tablesIn(String sql) {
    Set<String> words =
        Arrays.stream(sql.toLowerCase(Locale.ROOT).replaceAll("'[^']*'", "").split("\\W+"))
            .collect(toSet());
    return tables().stream().filter(table -> words.contains(table.name())).toList();
  }

  /** The name of its command, with which the names of its databases and saved runs start. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
