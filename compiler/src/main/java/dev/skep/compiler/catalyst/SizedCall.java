package dev.skep.compiler.catalyst;

import static dev.skep.warehouse.format.interop.Scala.list;
import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.api.runtime.LargeValues;
import dev.skep.warehouse.format.interop.Scala;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * The call of a function that can need far more memory than its arguments take. It computes the
 * arguments once, works out the size from them, and has {@link LargeValues} admit that size before
 * it computes the value. A call on constants is folded only if it is small, so that no plan holds a
 * huge constant.
 */
public final class SizedCall extends Expression implements Serializable {
  /** The largest value that is folded. Up to here, a rough upper bound will do for a size. */
  public static final int FOLDED_BYTES = 1 << 20;

  /** The code for more arguments would make a method too long for the JIT compiler. */
  private static final int MAX_INLINED_ARGUMENTS = 24;

  private static final long serialVersionUID = 1;

  private final Formula formula;
  private final Seq<Expression> arguments;
  private transient @Nullable Boolean foldable;

  /**
   * What a call computes from a row of its arguments. Catalyst's rules do not see into it.
   *
   * @param size in bytes, as a BIGINT; NULL counts as 0
   */
  public record Formula(String name, Expression size, Expression value) implements Serializable {
    /** Generated code calls this too. */
    public @Nullable Object apply(Object[] arguments) {
      InternalRow values = new GenericInternalRow(arguments);
      admit(bytes(values));
      return value.eval(values);
    }

    private long bytes(InternalRow values) {
      return size.eval(values) instanceof Long bytes ? bytes : 0;
    }

    /** Generated code calls this too. */
    public void admit(long bytes) {
      LargeValues.admit(this, name, bytes);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** Public because Catalyst copies nodes by reflection. */
  public SizedCall(Formula formula, Seq<Expression> arguments) {
    this.formula = formula;
    this.arguments = arguments;
  }

  /**
   * Builds a call. Both functions are given stand-ins for the arguments, and must return
   * expressions that need no analysis.
   */
  public static SizedCall of(
      String name,
      List<Expression> arguments,
      Function<List<Expression>, Expression> size,
      Function<List<Expression>, Expression> value) {
    List<Expression> standIns =
        IntStream.range(0, arguments.size())
            .<Expression>mapToObj(
                index -> new BoundReference(index, arguments.get(index).dataType(), true))
            .toList();
    Expression computed = value.apply(standIns);
    return new SizedCall(
        new Formula(
            name,
            size.apply(standIns),
            computed instanceof RuntimeReplaceable replaceable
                ? replaceable.replacement()
                : computed),
        seq(arguments));
  }

  /** Whether the value is just the first argument, which is measured on its way to a function. */
  public boolean onlyMeasures() {
    return formula.value() instanceof BoundReference;
  }

  /** Returns the same value without the check of its size. */
  public Expression unchecked() {
    return formula
        .value()
        .transformUp(
            Scala.<Expression, BoundReference>rewrite(
                BoundReference.class, standIn -> arguments.apply(standIn.ordinal())));
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    return formula.apply(argumentValues(row));
  }

  private Object[] argumentValues(InternalRow row) {
    Object[] values = new Object[arguments.size()];
    var each = arguments.iterator();
    for (int index = 0; index < values.length; index++) {
      values[index] = each.next().eval(row);
    }
    return values;
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return arguments.size() <= MAX_INLINED_ARGUMENTS
        ? inlined(context, result)
        : applied(context, result);
  }

  /** Generates code that fills an array with the arguments, in as many methods as it takes. */
  private ExprCode applied(CodegenContext context, ExprCode result) {
    String values = context.freshName("arguments");
    List<String> fills =
        IntStream.range(0, arguments.size())
            .mapToObj(
                index -> {
                  ExprCode argument = arguments.apply(index).genCode(context);
                  return "%s%nif (!%s) { %s[%s] = %s; }"
                      .formatted(
                          argument.code(), argument.isNull(), values, index, argument.value());
                })
            .toList();
    String code =
        """
        Object[] %1$s = new Object[%2$s];
        %3$s
        %4$s %5$s = (%4$s) %6$s.apply(%1$s);
        boolean %7$s = %5$s == null;
        """
            .formatted(
                values,
                arguments.size(),
                context.splitExpressionsWithCurrentInputs(
                    seq(fills),
                    "fillArguments",
                    Scala.seqOf(new Tuple2<>("Object[]", values)),
                    "void",
                    body -> body,
                    calls -> calls.mkString("", ";\n", ";")),
                CodeGenerator.boxedType(dataType()),
                result.value(),
                context.addReferenceObj("formula", formula, null),
                result.isNull());
    return result.copy(Expressions.verbatim(code), result.isNull(), result.value());
  }

  private ExprCode inlined(CodegenContext context, ExprCode result) {
    List<ExprCode> values =
        list(arguments).stream().map(argument -> argument.genCode(context)).toList();
    Seq<ExprCode> input = context.currentVars();
    context.currentVars_$eq(
        seq(values.stream().map(value -> ExprCode.apply(value.isNull(), value.value())).toList()));
    // The formula's stand-ins must not be taken for the input's columns in common subexpressions.
    Seq<ExprCode> computed =
        context.withSubExprEliminationExprs(
            Scala.map(Map.of()),
            () -> seq(List.of(formula.size().genCode(context), formula.value().genCode(context))));
    context.currentVars_$eq(input);
    ExprCode size = computed.head();
    ExprCode value = computed.last();
    String code =
        """
        %1$s
        %2$s
        if (!%3$s && %4$s > %5$s) { %6$s.admit(%4$s); }
        %7$s
        """
            .formatted(
                values.stream()
                    .map(argument -> argument.code().toString())
                    .collect(Collectors.joining("\n")),
                size.code(),
                size.isNull(),
                size.value(),
                LargeValues.SMALL_BYTES,
                context.addReferenceObj("formula", formula, null),
                value.code());
    return result.copy(Expressions.verbatim(code), value.isNull(), value.value());
  }

  @Override
  public boolean foldable() {
    if (foldable == null) {
      foldable = arguments.forall(Expression::foldable) && isSmall();
    }
    return foldable;
  }

  /** A call that fails counts as small, since folding decides whether the failure matters. */
  private boolean isSmall() {
    try {
      return formula.bytes(new GenericInternalRow(argumentValues(InternalRow.empty())))
          <= FOLDED_BYTES;
    } catch (RuntimeException e) {
      return true;
    }
  }

  @Override
  public boolean nullable() {
    return !onlyMeasures() || arguments.head().nullable();
  }

  @Override
  public boolean nullIntolerant() {
    return formula.value().nullIntolerant();
  }

  @Override
  public DataType dataType() {
    return onlyMeasures() ? arguments.head().dataType() : formula.value().dataType();
  }

  @Override
  public String prettyName() {
    return formula.name();
  }

  @Override
  public Seq<Expression> children() {
    return arguments;
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new SizedCall(formula, children);
  }

  @Override
  public int productArity() {
    return 2;
  }

  @Override
  public Object productElement(int index) {
    return index == 0 ? formula : arguments;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof SizedCall;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SizedCall that
        && formula.name().equals(that.formula.name())
        && onlyMeasures() == that.onlyMeasures()
        && arguments.equals(that.arguments);
  }

  @Override
  public int hashCode() {
    return Objects.hash(formula.name(), arguments);
  }
}
