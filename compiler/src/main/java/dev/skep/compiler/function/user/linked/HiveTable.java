package dev.skep.compiler.function.user.linked;

import static java.util.Objects.requireNonNullElseGet;

import dev.skep.api.runtime.CurrentStatement;
import dev.skep.api.type.HiveType;
import dev.skep.compiler.function.user.CallSite;
import dev.skep.compiler.function.user.FunctionAdapter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;

/** An instance of a GenericUDTF. */
final class HiveTable extends HiveInstance implements FunctionAdapter.Table {
  private final GenericUDTF function;
  private final Arguments arguments;
  private final Results results;
  private List<InternalRow> forwarded = new ArrayList<>();

  HiveTable(CallSite site) throws ReflectiveOperationException, UDFArgumentException {
    super(site);
    function = (GenericUDTF) construct();
    configure(function, function::configure);
    arguments = argumentsOf(site.arguments());
    List<ObjectInspector> inspectors = List.of(arguments.inspectors());
    StructObjectInspector columns =
        function.initialize(
            ObjectInspectorFactory.getStandardStructObjectInspector(
                IntStream.range(0, inspectors.size()).mapToObj(index -> "_col" + index).toList(),
                inspectors));
    results = new Results(columns, writables.times());
    int width = columns.getAllStructFieldRefs().size();
    function.setCollector(
        row -> {
          CurrentStatement.checkpoint();
          forwarded.add(
              requireNonNullElseGet(
                  (InternalRow) results.read(row), () -> new GenericInternalRow(width)));
        });
  }

  @Override
  public HiveType resultType() {
    return results.type();
  }

  @Override
  public List<InternalRow> process(InternalRow values) {
    CurrentStatement.checkpoint();
    return rowsOf(() -> function.process(arguments.values(values)));
  }

  @Override
  public List<InternalRow> finish() {
    return rowsOf(function::close);
  }

  @Override
  public void close() {
    finish();
  }

  private List<InternalRow> rowsOf(Action code) {
    forwarded = new ArrayList<>();
    run(code);
    return forwarded;
  }
}
