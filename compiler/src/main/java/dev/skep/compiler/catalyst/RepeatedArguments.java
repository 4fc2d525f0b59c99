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
    Expression result = call;
    for (int index = 0; index < arguments.size(); index++) {
      Expression argument = arguments.get(index);
      if (repeats.arguments.contains(argument) && repeats.uses(result, argument) > 1) {
        result = repeats.boundInnermost(result, argument, types.apply(index));
      }
    }
    return result;
  }

  private int uses(Expression part, Expression argument) {
    if (arguments.contains(part)) {
      return part == argument ? 1 : 0;
    }
    return Scala.list(part.children()).stream().mapToInt(child -> uses(child, argument)).sum();
  }

  /**
   * Gives the variable its value in the smallest part that has all its uses, so that an argument in
   * a branch is still computed only if that branch is taken.
   */
  private Expression boundInnermost(Expression part, Expression argument, HiveType type) {
    List<Expression> users =
        Scala.list(part.children()).stream().filter(child -> uses(child, argument) > 0).toList();
    return users.size() == 1
        ? part.mapChildren(
            child -> child == users.get(0) ? boundInnermost(child, argument, type) : child)
        : bound(part, argument, type);
  }

  private Expression bound(Expression scope, Expression argument, HiveType type) {
    Expression once =
        Expressions.computedOnce(
            argument,
            argument.resolved() ? argument.dataType() : SparkTypes.toSpark(type),
            variable -> replaced(scope, argument, DeclaredTypes.as(variable, type)));
    // Catalyst allows no subquery in the scope of a variable.
    return once.children().head().children().last().containsPattern(TreePattern.PLAN_EXPRESSION())
        ? scope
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
