package dev.skep.exec.mr.plan;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.memory.Reservation;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.exec.mr.operator.Rows;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Turns the rows of a subquery, which have one column, into the value that expressions wait for.
 */
public final class SubqueryRun extends Work {
  private static final long COPIES = 3;
  private static final long VALUE_OVERHEAD = 32;

  private final Dataset rows;
  private final Subqueries.Subquery subquery;

  SubqueryRun(Dataset rows, Subqueries.Subquery subquery) {
    super(rows.stages().stream());
    this.rows = rows;
    this.subquery = subquery;
  }

  public Dataset rows() {
    return rows;
  }

  public void complete(Rows result) {
    DataType type = Plans.output(subquery.plan()).get(0).dataType();
    List<@Nullable Object> values = new ArrayList<>();
    // The value lasts as long as the statement, and each task that uses it has a copy.
    Reservation memory = CurrentStatement.account().reserve("a subquery");
    result.forEach(
        row -> {
          if (subquery.shape() == Subqueries.Shape.SCALAR && !values.isEmpty()) {
            throw new SkepException(
                ErrorCode.EXECUTION, "Scalar subquery expression returns more than one row");
          }
          memory.grow(COPIES * (((UnsafeRow) row).getSizeInBytes() + VALUE_OVERHEAD));
          values.add(row.copy().get(0, type));
        });
    subquery
        .value()
        .set(
            switch (subquery.shape()) {
              case SCALAR -> values.isEmpty() ? null : values.get(0);
              case LIST -> new GenericArrayData(values.toArray());
            });
  }
}
