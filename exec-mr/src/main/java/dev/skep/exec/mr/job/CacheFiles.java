package dev.skep.exec.mr.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.exec.mr.job.local.LocalTasks;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Ships files to a job's tasks through the distributed cache. A local task reads the original
 * instead of a copy.
 */
public final class CacheFiles {
  private CacheFiles() {}

  public static void add(Job job, Path file) {
    job.addCacheFile(file.toUri().resolve("#" + linkName(file)));
  }

  /** Opens, in a task, a file that was given to {@link #add}. */
  public static InputStream open(TaskAttemptContext task, Path file) throws IOException {
    return LocalTasks.find(task.getJobID()).isPresent()
        ? file.getFileSystem(task.getConfiguration()).open(file)
        : new BufferedInputStream(new FileInputStream(linkName(file)));
  }

  /** Files of different directories may share a name, but a container has one directory for all. */
  private static String linkName(Path file) {
    return "cache-" + UUID.nameUUIDFromBytes(file.toUri().getPath().getBytes(UTF_8));
  }
}
