package dev.skep.exec.mr.task;

import dev.skep.api.error.SkepException;
import dev.skep.exec.mr.job.CacheFiles;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Objects in a statement's scratch directory, which only its server and its tasks write. */
public final class ScratchFiles {
  private ScratchFiles() {}

  public static void write(Path file, Serializable value, Configuration conf) {
    try (ObjectOutputStream out =
        new ObjectOutputStream(new BufferedOutputStream(file.getFileSystem(conf).create(file)))) {
      out.writeObject(value);
    } catch (IOException e) {
      throw SkepException.couldNot("write " + file, e);
    }
  }

  public static <T> T read(Path file, Class<T> type, Configuration conf) {
    return read(file, type, () -> file.getFileSystem(conf).open(file));
  }

  /** Reads a file that came to the task through the distributed cache. */
  static <T> T readCached(Path file, Class<T> type, TaskAttemptContext task) {
    return read(file, type, () -> CacheFiles.open(task, file));
  }

  private static <T> T read(Path file, Class<T> type, IOSupplier<InputStream> opener) {
    return io(
        "read",
        file,
        () -> {
          try (InputStream stored = opener.get();
              ObjectInputStream in =
                  new ClassLoaderObjectInputStream(
                      Thread.currentThread().getContextClassLoader(),
                      new BufferedInputStream(stored))) {
            return type.cast(in.readObject());
          } catch (ClassNotFoundException e) {
            throw new IOException("The class " + e.getMessage() + " is missing", e);
          }
        });
  }

  static <T> T io(String verb, Path file, IOSupplier<T> action) {
    try {
      return action.get();
    } catch (IOException e) {
      throw SkepException.couldNot(verb + " " + file, e);
    }
  }
}
