package dev.skep.api.state;

import dev.skep.api.type.Column;
import java.io.Serializable;
import java.util.List;

/** A function that a session has defined. */
public sealed interface TemporaryFunction extends Serializable {
  /** From CREATE TEMPORARY FUNCTION: a class written against Hive's function interfaces. */
  record JavaClass(String className) implements TemporaryFunction {}

  /** From CREATE TEMPORARY MACRO: the text of an expression over the parameters. */
  record Macro(List<Column> parameters, String body) implements TemporaryFunction {
    public Macro {
      parameters = List.copyOf(parameters);
    }
  }
}
