package dev.skep.compiler.translate;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.state.TemporaryFunction;
import dev.skep.api.type.Column;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.catalyst.RepeatedArguments;
import dev.skep.compiler.function.Casts;
import dev.skep.sql.parser.query.QueryParser;
import dev.skep.sql.tree.SourceText;
import dev.skep.sql.tree.query.Term;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.types.DataTypes;

/** Writes a macro's body in place of its call. */
public final class Macros {
  private Macros() {}

  /** Refuses a body that could not be expanded, by analysing it with nulls for the parameters. */
  public static void check(String name, TemporaryFunction.Macro macro, Translation translation) {
    List<Expression> nulls =
        macro.parameters().stream()
            .<Expression>map(parameter -> Expressions.nullOf(DataTypes.NullType))
            .toList();
    Expression body = body(name, macro, nulls, Environment.of(translation, SourceText.whole("")));
    translation
        .analyzer()
        .analyze(Plans.project(List.of(Expressions.alias(body, name)), new OneRowRelation()));
  }

  /**
   * Translates an expression that the catalog stores as text, such as a CHECK constraint, with the
   * given values in place of its column names.
   */
  public static Expression inline(
      String expression, List<Column> names, List<Expression> values, Translation translation) {
    return body(
        expression,
        new TemporaryFunction.Macro(names, expression),
        values,
        Environment.of(translation, SourceText.whole("")));
  }

  static Expression expand(
      Term.Call call,
      TemporaryFunction.Macro macro,
      List<Expression> arguments,
      Environment environment) {
    if (arguments.size() != macro.parameters().size()) {
      throw call.at()
          .error(
              ErrorCode.ARGUMENT_COUNT,
              "Arguments length mismatch: The macro %s accepts exactly %d arguments."
                  .formatted(call.name(), macro.parameters().size()));
    }
    return body(call.name(), macro, arguments, environment);
  }

  private static Expression body(
      String name, TemporaryFunction.Macro macro, List<Expression> arguments, Environment caller) {
    String table = caller.translation().nextSourceName();
    List<ColumnScope.Entry> parameters = new ArrayList<>();
    for (int index = 0; index < arguments.size(); index++) {
      Column parameter = macro.parameters().get(index);
      parameters.add(
          new ColumnScope.Entry(
              table,
              parameter.name(),
              Casts.onceResolved(arguments.get(index), parameter.type()),
              ColumnScope.Visibility.NORMAL));
    }
    SourceText text = SourceText.whole(macro.body());
    Environment environment =
        caller.forDefinition(
            "macro " + name,
            new ExpandedText(text),
            caller.database(),
            caller.translation().session().user());
    return RepeatedArguments.computedOnce(
        new TermTranslator(environment, new ColumnScope(parameters, null))
            .translate(QueryParser.parseExpression(macro.body())),
        parameters.stream().map(ColumnScope.Entry::value).toList(),
        index -> macro.parameters().get(index).type());
  }
}
