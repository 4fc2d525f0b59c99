package dev.skep.compiler.function.user.linked;

import dev.skep.api.runtime.CurrentStatement;
import dev.skep.api.type.HiveType;
import dev.skep.compiler.function.user.CallForm;
import dev.skep.compiler.function.user.CallSite;
import dev.skep.compiler.function.user.FunctionAdapter;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.AggregationBuffer;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFParameterInfo;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver2;
import org.apache.hadoop.hive.ql.udf.generic.SimpleGenericUDAFParameterInfo;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** The evaluator of a UDAF or a GenericUDAFResolver, in one mode. */
@SuppressWarnings("deprecation") // Old jars implement the deprecated types.
final class HiveEvaluator extends HiveInstance implements FunctionAdapter.Evaluator {
  private final GenericUDAFEvaluator evaluator;
  private final Arguments inputs;
  private final Results results;
  private final boolean streams;

  HiveEvaluator(CallSite site, GenericUDAFEvaluator.Mode mode, List<CallSite.Argument> input)
      throws ReflectiveOperationException, HiveException {
    super(site);
    evaluator = resolve();
    configure(evaluator, evaluator::configure);
    inputs = argumentsOf(input);
    results = new Results(evaluator.init(mode, inputs.inspectors()), writables.times());
    streams =
        evaluator
                .getClass()
                .getMethod("getWindowingEvaluator", WindowFrameDef.class)
                .getDeclaringClass()
            != GenericUDAFEvaluator.class;
  }

  private GenericUDAFEvaluator resolve() throws ReflectiveOperationException, HiveException {
    Object made = construct();
    GenericUDAFResolver resolver =
        made instanceof UDAF plain ? new GenericUDAFBridge(plain) : (GenericUDAFResolver) made;
    CallForm form = site.form();
    GenericUDAFParameterInfo call =
        new SimpleGenericUDAFParameterInfo(
            argumentsOf(site.arguments()).inspectors(),
            form.frame() != CallForm.Frame.NONE,
            form.arguments() == CallForm.Arguments.DISTINCT,
            form.arguments() == CallForm.Arguments.STAR);
    return resolver instanceof GenericUDAFResolver2 newer
        ? newer.getEvaluator(call)
        : resolver.getEvaluator(call.getParameters());
  }

  @Override
  public HiveType resultType() {
    return results.type();
  }

  @Override
  public Object newBuffer() {
    return call(evaluator::getNewAggregationBuffer);
  }

  @Override
  public void add(Object buffer, InternalRow input) {
    CurrentStatement.checkpoint();
    run(() -> evaluator.aggregate((AggregationBuffer) buffer, inputs.values(input)));
  }

  @Override
  public @Nullable Object result(Object buffer) {
    return call(() -> results.read(evaluator.evaluate((AggregationBuffer) buffer)));
  }

  /** Hive itself reads running results from an evaluator that offers to stream over a window. */
  @Override
  public boolean keepsBuffers() {
    return streams;
  }

  @Override
  public void close() {
    run(evaluator::close);
  }
}
