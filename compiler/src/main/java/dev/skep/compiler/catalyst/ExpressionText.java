package dev.skep.compiler.catalyst;

import static dev.skep.warehouse.format.interop.Scala.list;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CaseFormat;
import dev.skep.warehouse.format.interop.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryOperator;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CheckOverflow;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.EndsWith;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.GetArrayStructFields;
import org.apache.spark.sql.catalyst.expressions.GetMapValue;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Like;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MakeDecimal;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.RLike;
import org.apache.spark.sql.catalyst.expressions.RankLike;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SparkPartitionID;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.catalyst.expressions.StringPredicate;
import org.apache.spark.sql.catalyst.expressions.TaggingExpression;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.InvokeLike;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.optimizer.NormalizeNaNAndZero;
import org.apache.spark.sql.execution.InSubqueryExec;
import org.apache.spark.sql.types.ObjectType;

/**
 * Spells the expressions over an operator's input as Hive's plans do. A column that has no name of
 * its own goes by its position.
 *
 * @param input what the positions of bound expressions mean
 */
public record ExpressionText(List<? extends Attribute> input) {
  /** These expressions change only how a value is represented, so they are not printed. */
  private static final List<Class<?>> INVISIBLE =
      List.of(
          Alias.class,
          TaggingExpression.class,
          NormalizeNaNAndZero.class,
          UnscaledValue.class,
          MakeDecimal.class,
          CheckOverflow.class,
          SameValue.class);

  /** For a method with one of these names, the name of its class is printed instead. */
  private static final Set<String> GENERIC_METHODS =
      Set.of("get", "apply", "eval", "evaluate", "of", "call");

  private static final Set<String> INFIX_WORDS = Set.of("like", "rlike", "regexp", "div");

  private static final int MAX_LISTED = 100;

  public static List<String> names(List<? extends Attribute> columns) {
    return IntStream.range(0, columns.size())
        .mapToObj(position -> name(columns.get(position), position))
        .toList();
  }

  /**
   * Catalyst names a computed column after its expression, with internal ids in it. Such a column
   * is printed by its position, as in Hive.
   */
  private static String name(Attribute column, int position) {
    return column.name().matches("(?s).*[#(].*") ? "_col" + Math.max(0, position) : column.name();
  }

  /** Each expression with its type, between commas. */
  public String typed(List<? extends Expression> expressions) {
    return expressions.stream()
        .map(expression -> "%s (type: %s)".formatted(of(expression), ConstantText.type(expression)))
        .collect(joining(", "));
  }

  public String of(Expression expression) {
    if (expression instanceof Attribute column) {
      return name(column, input.stream().map(Attribute::exprId).toList().indexOf(column.exprId()));
    } else if (expression instanceof BoundReference column) {
      return name(input.get(column.ordinal()), column.ordinal());
    } else if (expression instanceof Literal literal) {
      return ConstantText.of(literal.value(), literal.dataType());
    } else if (expression instanceof InSubqueryExec in) {
      return "(%s) IN (subquery_value())".formatted(of(in.child()));
    } else if (expression instanceof PlanExpression) {
      return "subquery_value()";
    }
    Expression written = TimeParts.asWritten(expression);
    if (!written.equals(expression)) {
      return of(written);
    }
    List<Expression> parts = list(expression.children());
    if (INVISIBLE.stream().anyMatch(type -> type.isInstance(expression))
        || (expression instanceof SizedCall sized && sized.onlyMeasures())
        || (expression instanceof Coalesce && parts.size() == 1)) {
      return of(parts.get(0));
    } else if (expression instanceof InvokeLike call) {
      return invocation(expression, list(call.arguments()));
    }
    return condition(expression, parts)
        .or(() -> structure(expression, parts))
        .orElseGet(() -> call(expression.prettyName().toLowerCase(Locale.ROOT), parts));
  }

  private Optional<String> condition(Expression expression, List<Expression> parts) {
    if (expression instanceof And) {
      return Optional.of(
          Expressions.conjuncts(expression).stream()
              .map(this::of)
              .collect(joining(" and ", "(", ")")));
    } else if (expression instanceof Or) {
      return infix("or", parts);
    } else if (expression instanceof Not not) {
      return not.child() instanceof EqualTo equality
          ? infix("<>", List.of(equality.left(), equality.right()))
          : Optional.of("(not " + of(not.child()) + ")");
    } else if (expression instanceof IsNull || expression instanceof IsNotNull) {
      return Optional.of(
          of(parts.get(0)) + (expression instanceof IsNull ? " is null" : " is not null"));
    } else if (expression instanceof In) {
      return membership(parts.get(0), parts.stream().skip(1).map(this::of).toList());
    } else if (expression instanceof InSet set) {
      return membership(
          set.child(),
          list(set.hset()).stream()
              .map(value -> ConstantText.of(value, set.child().dataType()))
              .sorted()
              .toList());
    } else if (expression instanceof Like || expression instanceof RLike) {
      return infix(expression instanceof Like ? "like" : "regexp", parts);
    } else if (expression instanceof StringPredicate match
        && match.right() instanceof Literal text) {
      // The optimiser makes these of simple patterns.
      String pattern =
          (match instanceof StartsWith ? "" : "%")
              + text.value()
              + (match instanceof EndsWith ? "" : "%");
      return infix("like", List.of(match.left(), Expressions.literal(pattern)));
    }
    return expression instanceof BinaryOperator operator
        ? infix(operator.sqlOperator(), parts)
        : Optional.empty();
  }

  private Optional<String> structure(Expression expression, List<Expression> parts) {
    if (expression instanceof Cast) {
      return Optional.of(cast(parts.get(0), expression));
    } else if (expression instanceof CaseWhen) {
      return Optional.of(cases(parts));
    } else if (parts.size() == 2
        && expression.nodeName().matches("(Date|Time\\w*)Add\\w*Interval")) {
      return infix("+", parts);
    } else if (expression instanceof CreateNamedStruct struct
        && struct.prettyName().equals("struct")) {
      return Optional.of(call("struct", list(struct.valExprs())));
    } else if (expression instanceof UnaryMinus) {
      return Optional.of("(- " + of(parts.get(0)) + ")");
    } else if (expression instanceof GetStructField field) {
      return Optional.of(of(field.child()) + "." + field.extractFieldName());
    } else if (expression instanceof GetArrayStructFields fields) {
      return Optional.of(of(fields.child()) + "." + fields.field().name());
    } else if (expression instanceof GetArrayItem || expression instanceof GetMapValue) {
      return Optional.of(of(parts.get(0)) + "[" + of(parts.get(1)) + "]");
    } else if (expression instanceof SortOrder order) {
      return Optional.of(
          "%s %s %s"
              .formatted(of(order.child()), order.direction().sql(), order.nullOrdering().sql()));
    } else if (expression instanceof AggregateExpression aggregate) {
      String call = of(aggregate.aggregateFunction());
      return Optional.of(
          (aggregate.isDistinct() ? call.replaceFirst("\\(", "(DISTINCT ") : call)
              + Scala.optional(aggregate.filter())
                  .map(filter -> " FILTER (WHERE " + of(filter) + ")")
                  .orElse(""));
    } else if (expression instanceof WindowExpression window) {
      return Optional.of(
          of(window.windowFunction())
              + " "
              + ((Expression) window.windowSpec().frameSpecification()).sql());
    } else if (expression instanceof SparkPartitionID
        || expression instanceof MonotonicallyIncreasingID) {
      return Optional.of(
          expression instanceof SparkPartitionID ? "task_number()" : "row_position()");
    }
    return expression instanceof RankLike
        ? Optional.of(call(expression.prettyName(), List.of()))
        : Optional.empty();
  }

  /**
   * Spells a call of Java code by the function name that the user typed or, if that is not known,
   * by the name of the method.
   */
  private String invocation(Expression invocation, List<Expression> passed) {
    List<Expression> arguments = new ArrayList<>(passed);
    arguments.removeIf(
        argument -> argument instanceof Literal && argument.dataType() instanceof ObjectType);
    Optional<CallNames.Call> typed = CallNames.of(invocation);
    // Drops the constants, such as settings, that the function's builder added after the user's
    // arguments.
    while (typed.isPresent()
        && arguments.size() > typed.get().argumentCount()
        && arguments.get(arguments.size() - 1) instanceof Literal) {
      arguments.remove(arguments.size() - 1);
    }
    String name = typed.map(CallNames.Call::name).orElseGet(() -> javaName(invocation));
    boolean converts =
        name.equalsIgnoreCase("cast")
            || (typed.isEmpty() && name.matches("(.*_)?to_.*") && arguments.size() == 1);
    if (converts && !arguments.isEmpty()) {
      return cast(arguments.get(0), invocation);
    }
    return arguments.size() == 2
            && (!Character.isLetter(name.charAt(0)) || INFIX_WORDS.contains(name))
        ? infix(name, arguments).orElseThrow()
        : call(name, arguments);
  }

  private static String javaName(Expression invocation) {
    String method = invocation.nodeName();
    String owner = method;
    if (invocation instanceof StaticInvoke call) {
      method = call.functionName();
      owner = call.staticObject().getSimpleName();
    } else if (invocation instanceof Invoke call
        && call.targetObject().dataType() instanceof ObjectType target) {
      method = call.functionName();
      owner = target.cls().getSimpleName();
    }
    return CaseFormat.UPPER_CAMEL.to(
        CaseFormat.LOWER_UNDERSCORE, GENERIC_METHODS.contains(method) ? owner : method);
  }

  private String cast(Expression value, Expression result) {
    return "CAST(%s AS %s)".formatted(of(value), ConstantText.type(result));
  }

  private String cases(List<Expression> parts) {
    StringBuilder text = new StringBuilder("CASE");
    for (int index = 0; index + 1 < parts.size(); index += 2) {
      text.append(" WHEN (%s) THEN (%s)".formatted(of(parts.get(index)), of(parts.get(index + 1))));
    }
    return text
        + (parts.size() % 2 == 0 ? "" : " ELSE (" + of(parts.get(parts.size() - 1)) + ")")
        + " END";
  }

  private Optional<String> membership(Expression value, List<String> members) {
    String rest =
        members.size() > MAX_LISTED ? ", and " + (members.size() - MAX_LISTED) + " more" : "";
    return Optional.of(
        "(%s) IN (%s%s)"
            .formatted(of(value), members.stream().limit(MAX_LISTED).collect(joining(", ")), rest));
  }

  private Optional<String> infix(String operator, List<Expression> operands) {
    return Optional.of(
        operands.stream().map(this::of).collect(joining(" " + operator + " ", "(", ")")));
  }

  private String call(String name, List<Expression> arguments) {
    return arguments.stream().map(this::of).collect(joining(", ", name + "(", ")"));
  }
}
