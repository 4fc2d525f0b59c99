package dev.skep.compiler.catalyst;

import dev.skep.warehouse.format.interop.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * Bounds the input of the Java compiler that Catalyst calls for an operator, since that compiler
 * cannot be cancelled. Every engine interprets what is larger.
 */
public final class GeneratedCode {
  /** The code for this many nodes compiles in about a second. */
  private static final long MOST_NODES = 20_000;

  private GeneratedCode() {}

  /** Whether code may be generated for the expressions of one operator. */
  public static boolean suits(List<? extends Expression> expressions) {
    return TreeSize.ofAll(Scala.<Expression>seq(expressions), MOST_NODES) < MOST_NODES;
  }
}
