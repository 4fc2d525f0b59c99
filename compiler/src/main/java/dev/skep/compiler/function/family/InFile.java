package dev.skep.compiler.function.family;

import static dev.skep.api.error.ErrorCode.ARGUMENT_TYPE;
import static dev.skep.api.error.ErrorCode.WRONG_ARGUMENTS;
import static dev.skep.compiler.catalyst.Expressions.nullOf;
import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.api.runtime.CurrentStatement;
import dev.skep.api.state.Resource;
import dev.skep.compiler.function.FunctionCall;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * {@code in_file}. The file is read while the statement compiles, and its lines travel in the plan.
 */
final class InFile {
  private static final int MAX_BYTES = 64 << 20;

  /** What a line takes beyond its text, in the set and in the copy that a task makes. */
  private static final int LINE_BYTES = 256;

  private InFile() {}

  static Expression contain(FunctionCall call) {
    Object name = call.constant(1, ARGUMENT_TYPE);
    if (name == null) {
      return nullOf(DataTypes.BooleanType);
    }
    String text = read(call, name.toString());
    CurrentStatement.account()
        .reserve(call.name())
        .grow(2L * text.length() + LINE_BYTES * text.lines().count());
    Set<Object> lines = text.lines().map(UTF8String::fromString).collect(Collectors.toSet());
    return new InSet(call.get(0), seq(lines).toSet());
  }

  /**
   * Reads the file. As in Hive, a file of that name from ADD FILE takes precedence over the
   * server's file system.
   */
  private static String read(FunctionCall call, String name) {
    File local = new File(name);
    Path path =
        call.session().resources(Resource.Kind.FILE).stream()
            .filter(file -> file.fileName().equals(local.getName()))
            .findFirst()
            .map(file -> new Path(file.copy()))
            .orElseGet(() -> new Path(local.toURI()));
    try (InputStream file =
        path.getFileSystem(SparkSession.active().sparkContext().hadoopConfiguration()).open(path)) {
      byte[] bytes = file.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw call.error(WRONG_ARGUMENTS, name + " is larger than 64 MB");
      }
      return new String(bytes, StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
    } catch (IOException e) {
      throw call.error(WRONG_ARGUMENTS, "cannot read " + name + ": " + e.getMessage());
    }
  }
}
