package dev.skep.compiler.catalyst;

import com.google.common.collect.Sets;
import dev.skep.api.type.HiveType;
import dev.skep.warehouse.format.interop.Scala;
import dev.skep.warehouse.format.interop.SparkTypes;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/**
 * Keeps nested calls from growing exponentially. The expression for a function such as {@code
 * nullif}, or a macro's body, names an argument several times, so each level of nesting would
 * multiply the size. A large argument is instead computed once and named by a variable. A small one
 * stays in place, where Catalyst can fold it, push it down and generate code for it.
 */
@SuppressWarnings("ReferenceEquality") // An argument is known by its identity.
public final class RepeatedArguments {
  private static final int MOST_REPEATED_NODES = 200;

  private final Set<Expression> arguments = Sets.newIdentityHashSet();

  private RepeatedArguments(List<Expression> arguments) {
    this.arguments.addAll(arguments);
  }

  /**
   * Returns an expression with the value of a call.
   *
   * @param types gives the type of the argument at a position, which may not be resolved yet
   */
  public static Expression computedOnce(
      Expression call, List<Expression> arguments, IntFunction<HiveType> types) {
    List<Expression> large =
        arguments.stream()
            .filter(argument -> TreeSize.exceeds(argument, MOST_REPEATED_NODES))
            .toList();
    if (large.isEmpty()) {
      return call;
    }
    RepeatedArguments repeats = new RepeatedArguments(large);
    Set<Expression> repeated = Sets.newIdentityHashSet();
    repeats.find(call, Sets.newIdentityHashSet(), repeated);
    Expression result = call;
    for (int index = 0; index < arguments.size(); index++) {
      if (repeated.remove(arguments.get(index))) {
        result = repeats.bound(result, arguments.get(index), types.apply(index));
      }
    }
    return result;
  }

  private void find(Expression part, Set<Expression> seen, Set<Expression> repeated) {
    if (!arguments.contains(part)) {
      Scala.list(part.children()).forEach(child -> find(child, seen, repeated));
    } else if (!seen.add(part)) {
      repeated.add(part);
    }
  }

  private Expression bound(Expression call, Expression argument, HiveType type) {
    Expression once =
        Expressions.computedOnce(
            argument,
            argument.resolved() ? argument.dataType() : SparkTypes.toSpark(type),
            variable -> replaced(call, argument, DeclaredTypes.as(variable, type)));
    // Catalyst allows no subquery in the scope of a variable.
    return once.children().head().children().last().containsPattern(TreePattern.PLAN_EXPRESSION())
        ? call
        : once;
  }

  private Expression replaced(Expression part, Expression argument, Expression variable) {
    if (part == argument) {
      return variable;
    }
    return arguments.contains(part)
        ? part
        : part.mapChildren(child -> replaced(child, argument, variable));
  }
}
