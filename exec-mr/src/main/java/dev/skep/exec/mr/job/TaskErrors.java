package dev.skep.exec.mr.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.compiler.engine.TaskFailures;
import dev.skep.exec.mr.job.local.LocalTasks;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries a task's failure, with its error code, to the statement. Hadoop passes on a stack trace
 * at best.
 */
public final class TaskErrors {
  static final String DIRECTORY = "skep.job.error.dir";

  private static final Logger LOG = LoggerFactory.getLogger(TaskErrors.class);

  private TaskErrors() {}

  /** A task calls this before it rethrows. */
  public static void record(TaskAttemptContext context, Throwable failure) {
    Optional<LocalTasks> local = LocalTasks.find(context.getJobID());
    if (local.isPresent()) {
      local.get().fail(failure);
      return;
    }
    SkepException error = TaskFailures.explain(failure);
    Path file = file(context.getConfiguration(), context.getTaskAttemptID());
    try (OutputStream out = file.getFileSystem(context.getConfiguration()).create(file)) {
      out.write((error.code() + "\n" + error.getMessage()).getBytes(UTF_8));
    } catch (IOException e) {
      LOG.warn("Could not record the failure in {}", file, e);
    }
  }

  /** What an attempt in another JVM recorded, if it lived to do so. */
  public static Optional<SkepException> read(Configuration job, TaskAttemptID attempt)
      throws IOException {
    Path file = file(job, attempt);
    FileSystem fileSystem = file.getFileSystem(job);
    if (!fileSystem.exists(file)) {
      return Optional.empty();
    }
    try (InputStream in = fileSystem.open(file)) {
      String[] parts = new String(in.readAllBytes(), UTF_8).split("\n", 2);
      return parts.length < 2
          ? Optional.empty()
          : Optional.of(new SkepException(ErrorCode.valueOf(parts[0]), parts[1]));
    }
  }

  private static Path file(Configuration job, TaskAttemptID attempt) {
    return new Path(job.get(DIRECTORY), attempt.toString());
  }
}
