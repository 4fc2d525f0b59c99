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
      % & * + - / ^ | ~ ! array array_append array_compact array_distinct array_except
      array_intersect array_join array_max array_min array_remove array_union ascii assert_true
      atan bin bround cbrt ceil ceiling char_length character_length chr coalesce concat concat_ws
      conv cos cosh crc32 decode degrees div e elt encode exp factorial find_in_set floor
      format_number hex if initcap instr isnotnull isnull java_method lcase length levenshtein
      like ln locate log log10 log2 lower map map_keys map_values md5 mod named_struct negative
      not nullif nvl octet_length pi pmod positive pow power printf quote radians rand reflect
      regexp regexp_replace repeat replace reverse rlike round sentences sha sha1 sha2 shiftleft
      shiftright shiftrightunsigned sin sinh size sort_array soundex space split str_to_map substr
      substring substring_index tan tanh translate typeof ucase unbase64 unhex upper uuid xpath
      xpath_boolean xpath_double xpath_float xpath_int xpath_long xpath_number xpath_short
      xpath_string
      """;
  private static final String AGGREGATE =
      """
      avg collect_list collect_set corr count covar_pop covar_samp max min percentile regr_avgx
      regr_avgy regr_count regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy stddev_pop
      stddev_samp sum var_pop var_samp
      """;
  private static final String WINDOW =
      "cume_dist dense_rank first_value lag last_value lead ntile percent_rank rank row_number";
  private static final String TABLE = "explode inline json_tuple stack";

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
