package dev.skep.compiler.function.user.linked;

import dev.skep.api.runtime.CurrentStatement;
import dev.skep.compiler.function.user.CallSite;
import dev.skep.compiler.function.user.FunctionAdapter;
import dev.skep.warehouse.format.serde.linked.HiveTimes;
import dev.skep.warehouse.format.serde.linked.Writables;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** What the three kinds of function have in common: how they are made, configured and called. */
abstract class HiveInstance implements FunctionAdapter.Instance {
  private static final Set<Class<?>> BASE_CLASSES =
      Set.of(GenericUDF.class, GenericUDTF.class, GenericUDAFEvaluator.class);

  final CallSite site;
  final Writables writables;

  HiveInstance(CallSite site) {
    this.site = site;
    this.writables = new Writables(HiveTimes.usual(), site.zone());
    CurrentStatement.account().noteUnaccounted(site.name());
  }

  /**
   * Whether the class overrides {@code configure}. Other classes get no context, because creating
   * one reads Hadoop's site files.
   */
  static boolean wantsContext(Class<?> type) {
    try {
      return !BASE_CLASSES.contains(
          type.getMethod("configure", MapredContext.class).getDeclaringClass());
    } catch (NoSuchMethodException plainFunction) {
      return false;
    }
  }

  final Arguments argumentsOf(List<CallSite.Argument> arguments) {
    return new Arguments(site.function().type(), arguments, writables);
  }

  final Object construct() throws ReflectiveOperationException {
    Constructor<?> constructor = site.function().type().getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  /** Without the session's settings, a function that asks for them would use its defaults. */
  final void configure(Object function, Consumer<MapredContext> method) {
    if (wantsContext(function.getClass())) {
      JobConf job = new JobConf();
      site.settings().forEach(job::set);
      MapredContext context = new MapredContext(true, job) {};
      context.setReporter(Reporter.NULL);
      method.accept(context);
    }
  }

  /** Runs the user's code, and names the function if it fails. */
  final <T extends @Nullable Object> T call(Callable<T> code) {
    try {
      return code.call();
    } catch (Exception | LinkageError | OutOfMemoryError e) {
      throw site.failure(e);
    }
  }

  /** Code that has no result. */
  interface Action {
    void run() throws Exception;
  }

  final void run(Action code) {
    try {
      code.run();
    } catch (Exception | LinkageError | OutOfMemoryError e) {
      throw site.failure(e);
    }
  }
}
