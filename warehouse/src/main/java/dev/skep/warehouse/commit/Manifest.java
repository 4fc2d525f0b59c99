package dev.skep.warehouse.commit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.skep.api.catalog.TableName;
import dev.skep.warehouse.catalog.BasicStatistics;
import dev.skep.warehouse.files.FileSystems;
import dev.skep.warehouse.table.DataFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a commit will do, so that anyone can finish it.
 *
 * @param staging the name of the staging directory
 * @param table null for a plain directory
 * @param createsTable whether the table comes to exist with this commit
 * @param consume the sources of a LOAD that were copied, and are deleted once the copies are in
 * @param imported the new partitions of an IMPORT, as {@link ExportMetadata}
 */
record Manifest(
    String staging,
    @Nullable TableName table,
    boolean createsTable,
    List<Target> targets,
    List<Removal> consume,
    @Nullable String imported)
    implements ManifestFiles.Content {
  Manifest {
    requireNonNull(staging, "no staging directory");
    targets = List.copyOf(targets);
    consume = requireNonNullElse(consume, List.of());
  }

  /**
   * The change to one directory. Paths are as {@link ControlFiles#spell} gives them.
   *
   * @param values the partition's; none for a whole table
   * @param remove the files to move to {@code aside}
   * @param prune the subdirectories to delete if that leaves them empty, children first
   * @param rows like {@code files} and {@code bytes}, the total afterwards; null if unknown
   */
  record Target(
      List<String> values,
      String directory,
      List<Removal> remove,
      List<String> prune,
      String aside,
      List<Addition> add,
      long files,
      long bytes,
      @Nullable Long rows,
      Layout layout) {
    Target {
      prune = requireNonNullElse(prune, List.of());
    }

    boolean movesFiles() {
      return !remove.isEmpty() || !add.isEmpty();
    }

    BasicStatistics statistics() {
      return new BasicStatistics(
          files, bytes, rows == null ? OptionalLong.empty() : OptionalLong.of(rows));
    }

    /** For a directory that holds other files than were planned. */
    Target withUncountedFiles(long actualFiles, long actualBytes) {
      return new Target(
          values, directory, remove, prune, aside, add, actualFiles, actualBytes, null, layout);
    }
  }

  /**
   * What tells a file from another of the same name, since Hive uses the same few names again and
   * again. Version 1 recorded less, and what is not recorded matches any file.
   */
  interface Identity {
    @Nullable Long length();

    @Nullable Long modified();

    default boolean hasLengthOf(FileStatus file) {
      Long length = length();
      return length == null || length == file.getLen();
    }

    default boolean matches(FileStatus file) {
      Long modified = modified();
      return hasLengthOf(file) && (modified == null || modified == file.getModificationTime());
    }
  }

  /** A file to take away. Within a target, its path is relative to the directory. */
  record Removal(String path, @Nullable Long length, @Nullable Long modified) implements Identity {
    @JsonCreator
    static Removal byName(String path) {
      return new Removal(path, null, null);
    }

    static Removal of(String path, DataFile file) {
      return new Removal(path, file.length(), file.modifiedMillis());
    }
  }

  /** A file to move in. */
  record Addition(String from, String name, @Nullable Long length, @Nullable Long modified)
      implements Identity {}

  /** What becomes of the format and the bucketing of a partition that exists. */
  enum Layout {
    UNCHANGED,
    AS_TABLE,
    UNBUCKETED
  }

  /** The write that is under way in a table's directory, or was when its server died. */
  static Optional<Manifest> read(FileSystems files, ControlFiles control) throws IOException {
    return ManifestFiles.read(files, control.manifest())
        .filter(Manifest.class::isInstance)
        .map(Manifest.class::cast);
  }

  Manifest withTargets(List<Target> newTargets) {
    return new Manifest(staging, table, createsTable, newTargets, consume, imported);
  }
}
