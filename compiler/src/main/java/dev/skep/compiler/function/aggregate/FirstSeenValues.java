package dev.skep.compiler.function.aggregate;

import dev.skep.compiler.catalyst.DeclaredTypes;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * Hive's {@code collect_set}. Unlike Catalyst's, it keeps the order in which values first came, and
 * takes maps.
 */
public final class FirstSeenValues extends DistinctValuesAggregate
    implements DeclaredTypes.Collecting {
  private static final long serialVersionUID = 1;

  public FirstSeenValues(Expression value) {
    this(new Shape(List.of(value), 0, 0));
  }

  private FirstSeenValues(Shape shape) {
    super(shape);
  }

  @Override
  protected DistinctValuesAggregate with(Shape other) {
    return new FirstSeenValues(other);
  }

  @Override
  protected Object result(Seen seen) {
    DataType type = children().head().dataType();
    return new GenericArrayData(seen.values().stream().map(row -> row.get(0, type)).toArray());
  }

  @Override
  public DataType dataType() {
    return DataTypes.createArrayType(children().head().dataType());
  }

  @Override
  public boolean nullable() {
    return false;
  }

  @Override
  public String prettyName() {
    return "collect_set";
  }
}
