package dev.skep.compiler.function;

import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.spark.sql.hive.HiveUDFExpressionBuilder;

/** Functions written against Hive's interfaces, run through Spark's adapters. */
public final class HiveClasses {
  private HiveClasses() {}

  /** Loads the class, refusing one that is missing or is no function. */
  public static FunctionDefinition define(String name, String className) {
    Class<?> type;
    try {
      type = Class.forName(className, true, Thread.currentThread().getContextClassLoader());
    } catch (ClassNotFoundException | LinkageError e) {
      throw new SkepException(ErrorCode.EXECUTION, "Class " + className + " not found", e);
    }
    return new FunctionDefinition(
        name,
        kind(type),
        (arguments, session) ->
            HiveUDFExpressionBuilder.makeExpression(name, type, seq(arguments)));
  }

  private static FunctionKind kind(Class<?> type) {
    if (UDF.class.isAssignableFrom(type) || GenericUDF.class.isAssignableFrom(type)) {
      return FunctionKind.SCALAR;
    } else if (AbstractGenericUDAFResolver.class.isAssignableFrom(type)) {
      return FunctionKind.AGGREGATE;
    } else if (GenericUDTF.class.isAssignableFrom(type)) {
      return FunctionKind.TABLE;
    }
    throw new SkepException(
        ErrorCode.EXECUTION,
        "Class "
            + type.getName()
            + " is not a UDF, GenericUDF, GenericUDAFResolver or GenericUDTF");
  }

  /** The help that the Hive library on the class path has for one of its own functions. */
  public static Optional<Description> description(String name) {
    if (!org.apache.hadoop.hive.ql.exec.FunctionRegistry.getFunctionNames().contains(name)) {
      return Optional.empty();
    }
    try {
      return Optional.ofNullable(
              org.apache.hadoop.hive.ql.exec.FunctionRegistry.getFunctionInfo(name)
                  .getFunctionClass())
          .map(type -> type.getAnnotation(Description.class));
    } catch (org.apache.hadoop.hive.ql.parse.SemanticException e) {
      throw SkepException.couldNot("describe the function " + name, e);
    }
  }
}
