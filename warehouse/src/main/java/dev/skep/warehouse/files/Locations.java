package dev.skep.warehouse.files;

import java.net.URI;
import org.apache.hadoop.fs.Path;

/** Arithmetic on Hadoop paths. */
public final class Locations {
  private Locations() {}

  /** Unlike {@code new Path(directory, name)}, never takes a colon in the name for a scheme. */
  public static Path child(Path directory, String name) {
    URI uri = directory.toUri();
    return new Path(uri.getScheme(), uri.getAuthority(), uri.getPath() + "/" + name);
  }

  /** Whether a qualified path is the directory or lies below it. */
  public static boolean contains(Path directory, Path path) {
    for (Path ancestor = path; ancestor != null; ancestor = ancestor.getParent()) {
      if (ancestor.equals(directory)) {
        return true;
      }
    }
    return false;
  }

  /** Whether Hive and Spark pass over a file or directory of this name. */
  public static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }

  public static boolean isLocal(Path qualified) {
    return "file".equals(qualified.toUri().getScheme());
  }

  public static Path of(java.nio.file.Path local) {
    return new Path("file", null, local.toAbsolutePath().toString());
  }
}
