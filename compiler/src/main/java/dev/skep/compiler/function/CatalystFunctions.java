package dev.skep.compiler.function;

import static dev.skep.warehouse.format.interop.Scala.seq;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Hive's functions that Catalyst has under the same name. */
final class CatalystFunctions {
  private static final String SCALAR =
      """
      % & * + - / < <= <=> = == > >= ^ | ~ ! abs acos add_months array array_append array_compact
      array_contains array_distinct array_except array_intersect array_join array_max array_min
      array_position array_remove array_union ascii asin assert_true atan base64 bin bround cbrt ceil
      ceiling char_length character_length chr coalesce concat concat_ws conv cos cosh crc32
      current_date current_timestamp date_add date_format date_sub datediff day dayofmonth dayofweek
      decode degrees div e elt encode exp factorial find_in_set floor format_number from_unixtime
      from_utc_timestamp get_json_object greatest hex hour if in initcap instr isnotnull isnull
      java_method last_day lcase least length levenshtein like ln locate log log10 log2 lower lpad map
      map_keys map_values mask md5 minute mod month months_between named_struct negative next_day not
      nullif nvl octet_length parse_url pi pmod positive pow power printf quarter quote radians rand
      reflect regexp regexp_extract regexp_replace repeat replace reverse rlike round rpad second
      sentences sha sha1 sha2 shiftleft shiftright shiftrightunsigned sign sin sinh size sort_array
      soundex space split sqrt str_to_map substr substring substring_index tan tanh to_date
      to_unix_timestamp to_utc_timestamp translate trunc typeof ucase unbase64 unhex unix_timestamp
      upper uuid weekofyear width_bucket xpath xpath_boolean xpath_double xpath_float xpath_int
      xpath_long xpath_number xpath_short xpath_string year
      """;
  private static final String AGGREGATE =
      """
      avg collect_list collect_set corr count covar_pop covar_samp histogram_numeric max min percentile
      percentile_approx regr_avgx regr_avgy regr_count regr_intercept regr_r2 regr_slope regr_sxx
      regr_sxy regr_syy stddev_pop stddev_samp sum var_pop var_samp
      """;
  private static final String WINDOW =
      "cume_dist dense_rank first_value lag last_value lead ntile percent_rank rank row_number";
  private static final String TABLE = "explode inline json_tuple posexplode stack";

  private CatalystFunctions() {}

  static Stream<FunctionDefinition> definitions() {
    return Stream.of(
            named(FunctionKind.SCALAR, SCALAR),
            named(FunctionKind.AGGREGATE, AGGREGATE),
            named(FunctionKind.WINDOW, WINDOW),
            named(FunctionKind.TABLE, TABLE),
            // Without a suffix these are population measures in Hive, and sample measures in Spark.
            Stream.of(
                renamed("std", FunctionKind.AGGREGATE, "stddev_pop"),
                renamed("stddev", FunctionKind.AGGREGATE, "stddev_pop"),
                renamed("variance", FunctionKind.AGGREGATE, "var_pop")))
        .flatMap(Function.identity());
  }

  static Expression build(String catalystName, List<Expression> arguments) {
    return FunctionRegistry$.MODULE$.expressions().apply(catalystName)._2().apply(seq(arguments));
  }

  private static Stream<FunctionDefinition> named(FunctionKind kind, String names) {
    return Arrays.stream(names.strip().split("\\s+")).map(name -> renamed(name, kind, name));
  }

  private static FunctionDefinition renamed(String name, FunctionKind kind, String catalystName) {
    return new FunctionDefinition(
        name, kind, (arguments, session) -> build(catalystName, arguments));
  }
}
