package dev.skep.compiler.catalyst;

import dev.skep.warehouse.format.interop.Scala;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.rules.UnknownRuleId$;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.catalyst.util.ArrayData;

/**
 * Writes out a variable of {@link Expressions#computedOnce} whose value has been folded. Catalyst
 * folds nothing that has a variable, and only a folded constant prunes buckets and files.
 *
 * <pre>
 * transform(array(7), v -&gt; f(v, v))[0]
 * f(7, 7)
 * </pre>
 */
final class ConstantVariables extends Rule<LogicalPlan> {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.transformAllExpressionsWithPruning(
        tree -> tree.containsPattern(TreePattern.LAMBDA_FUNCTION()),
        UnknownRuleId$.MODULE$,
        Scala.<Expression, GetArrayItem>rewrite(GetArrayItem.class, ConstantVariables::writtenOut));
  }

  private static Expression writtenOut(GetArrayItem item) {
    if (!(item.ordinal().equals(Expressions.literal(0))
        && item.child() instanceof ArrayTransform each
        && each.argument() instanceof Literal array
        && array.value() instanceof ArrayData values
        && values.numElements() == 1
        && each.function() instanceof LambdaFunction lambda
        && lambda.arguments().size() == 1)) {
      return item;
    }
    NamedLambdaVariable variable = each.elementVar();
    Literal value =
        new Literal(
            values.isNullAt(0) ? null : values.get(0, variable.dataType()), variable.dataType());
    return lambda
        .function()
        .transformUp(
            Scala.<Expression, NamedLambdaVariable>rewrite(
                NamedLambdaVariable.class,
                used -> used.exprId().equals(variable.exprId()) ? value : used));
  }
}
