package dev.skep.compiler.function.user;

import static dev.skep.warehouse.format.interop.Scala.emptySeq;
import static dev.skep.warehouse.format.interop.Scala.list;

import dev.skep.api.runtime.CurrentStatement;
import dev.skep.api.type.HiveType;
import dev.skep.compiler.catalyst.DeclaredTypes;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.warehouse.format.interop.SparkTypes;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * The call of a UDF or a GenericUDF. Hive computes an argument only when the function asks for it.
 * Generated code cannot wait so long, so an argument's failure is passed in place of its value.
 */
public final class UserScalar extends UserCall implements DeclaredTypes.Typed {
  private static final long serialVersionUID = 1;

  private final DataType dataType;
  private final TaskInstance<FunctionAdapter.Scalar> function = new TaskInstance<>();

  /** Public because Catalyst copies nodes by reflection. */
  public UserScalar(CallSite site, HiveType resultType, Seq<Expression> arguments) {
    super(site, resultType, arguments);
    this.dataType = SparkTypes.toSpark(resultType);
  }

  /** Generated code calls this too. */
  public @Nullable Object invoke(@Nullable Object[] arguments) {
    CurrentStatement.checkpoint();
    return function.get(() -> site.function().adapter().scalar(site)).evaluate(arguments);
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    @Nullable Object[] values = new Object[site.arguments().size()];
    var arguments = children().iterator();
    for (int index = 0; index < values.length; index++) {
      try {
        values[index] = arguments.next().eval(row);
      } catch (RuntimeException e) {
        values[index] = e;
      }
    }
    return invoke(values);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    List<Expression> arguments = list(children());
    String values = context.freshName("arguments");
    StringBuilder code =
        new StringBuilder("Object[] " + values + " = new Object[" + arguments.size() + "];\n");
    for (int index = 0; index < arguments.size(); index++) {
      ExprCode argument = arguments.get(index).genCode(context);
      code.append(
          """
          try {
            %3$s
            if (!%4$s) { %1$s[%2$s] = %5$s; }
          } catch (RuntimeException %6$s) { %1$s[%2$s] = %6$s; }
          """
              .formatted(
                  values,
                  index,
                  argument.code(),
                  argument.isNull(),
                  argument.value(),
                  context.freshName("failure")));
    }
    code.append(
        """
        Object %1$s = %2$s.invoke(%3$s);
        boolean %4$s = %1$s == null;
        %5$s %6$s = %7$s;
        if (!%4$s) { %6$s = (%8$s) %1$s; }
        """
            .formatted(
                context.freshName("result"),
                context.addReferenceObj(
                    "function", new UserScalar(site, resultType, emptySeq()), null),
                values,
                result.isNull(),
                CodeGenerator.javaType(dataType),
                result.value(),
                CodeGenerator.defaultValue(dataType, false),
                CodeGenerator.boxedType(dataType)));
    return result.copy(Expressions.verbatim(code.toString()), result.isNull(), result.value());
  }

  @Override
  public boolean foldable() {
    return deterministic() && children().forall(Expression::foldable);
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public DataType dataType() {
    return dataType;
  }

  @Override
  public HiveType hiveType() {
    return resultType;
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new UserScalar(site, resultType, children);
  }
}
