package dev.skep.compiler.translate;

import static dev.skep.warehouse.format.interop.Scala.list;
import static dev.skep.warehouse.format.interop.Scala.none;
import static dev.skep.warehouse.format.interop.Scala.option;
import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.api.state.SessionState;
import dev.skep.api.state.TemporaryFunction;
import dev.skep.compiler.catalyst.CallNames;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.RepeatedArguments;
import dev.skep.compiler.function.FunctionDefinition;
import dev.skep.compiler.function.FunctionKind;
import dev.skep.compiler.function.FunctionLibrary;
import dev.skep.compiler.function.FunctionPermissions;
import dev.skep.compiler.function.OmittedFunctions;
import dev.skep.compiler.function.user.FunctionTraits;
import dev.skep.compiler.function.user.UserFunction;
import dev.skep.compiler.function.user.UserFunctions;
import dev.skep.compiler.strict.StrictChecks;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import scala.Function1;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * The library with a session's own functions on top, in the form in which Catalyst looks them up.
 */
public final class SessionFunctions implements FunctionRegistry {
  private final SessionState session;
  private final UserFunctions users;

  public SessionFunctions(SessionState session, UserFunctions users) {
    this.users = users;
    this.session = session;
  }

  public Optional<TemporaryFunction.Macro> macro(String name) {
    return session.temporary().functions().get(name) instanceof TemporaryFunction.Macro macro
        ? Optional.of(macro)
        : Optional.empty();
  }

  /** Fails if there is no such function. */
  public FunctionKind kind(String name) {
    return macro(name).isPresent() ? FunctionKind.SCALAR : require(name).kind();
  }

  /** Empty unless a user's class implements the function. */
  Optional<FunctionTraits> userTraits(String name) {
    return macro(name).isEmpty() && require(name).builder() instanceof UserFunction function
        ? Optional.of(function.implementation().traits())
        : Optional.empty();
  }

  private Optional<FunctionDefinition> find(String name) {
    return users
        .temporary(name)
        .or(
            () ->
                FunctionLibrary.find(name)
                    .map(function -> FunctionPermissions.checked(function, session.settings())))
        .or(() -> users.permanent(name));
  }

  private FunctionDefinition require(String name) {
    return find(name).orElseThrow(() -> OmittedFunctions.refusal(name));
  }

  @Override
  public Expression lookupFunction(FunctionIdentifier name, Seq<Expression> arguments) {
    List<Expression> values = list(arguments);
    new StrictChecks(session.settings()).checkTypes(name.funcName(), values);
    FunctionDefinition function = require(name.funcName());
    Expression call =
        CallNames.noted(function.builder().build(values, session), name.funcName(), values);
    return function.kind() == FunctionKind.SCALAR
        ? RepeatedArguments.computedOnce(
            call, values, index -> Expressions.hiveType(values.get(index)))
        : call;
  }

  @Override
  public Option<ExpressionInfo> lookupFunction(FunctionIdentifier name) {
    return lookupFunctionBuilder(name)
        .map(builder -> new ExpressionInfo(getClass().getName(), name.funcName()));
  }

  @Override
  public Option<Function1<Seq<Expression>, Expression>> lookupFunctionBuilder(
      FunctionIdentifier name) {
    return find(name.funcName()).isEmpty()
        ? none()
        : option(arguments -> lookupFunction(name, arguments));
  }

  @Override
  public Seq<FunctionIdentifier> listFunction() {
    return seq(
        FunctionLibrary.listed().stream()
            .map(function -> new FunctionIdentifier(function.name()))
            .toList());
  }

  @Override
  public void registerFunction(
      FunctionIdentifier name,
      ExpressionInfo info,
      Function1<Seq<Expression>, Expression> builder) {
    throw readOnly();
  }

  @Override
  public boolean dropFunction(FunctionIdentifier name) {
    throw readOnly();
  }

  @Override
  public void clear() {
    throw readOnly();
  }

  @Override
  public FunctionRegistry clone() {
    return this;
  }

  private static UnsupportedOperationException readOnly() {
    return new UnsupportedOperationException(
        "A session's functions change only through SessionChange");
  }
}
