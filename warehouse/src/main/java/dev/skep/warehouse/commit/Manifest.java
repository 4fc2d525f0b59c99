package dev.skep.warehouse.commit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.api.error.SkepException;
import dev.skep.warehouse.catalog.BasicStatistics;
import dev.skep.warehouse.files.FileSystems;
import dev.skep.warehouse.files.Locations;
import dev.skep.warehouse.table.TableName;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a commit will do, so that anyone can finish it. Its JSON form is described in
 * docs/warehouse.md; a change that older servers would misread needs a new version.
 *
 * @param staging the name of the staging directory
 * @param table null for a plain directory
 * @param createsTable whether the table comes to exist with this commit
 */
record Manifest(
    int version,
    String staging,
    @Nullable TableName table,
    boolean createsTable,
    List<Target> targets) {
  static final int VERSION = 1;

  private static final ObjectMapper JSON =
      new ObjectMapper().setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

  Manifest {
    requireNonNull(staging, "no staging directory");
    targets = List.copyOf(targets);
  }

  /**
   * The change to one directory. Paths are as {@link ControlFiles#spell} gives them.
   *
   * @param values the partition's; none for a whole table
   * @param remove the names of the entries to move to {@code aside}
   * @param rows like {@code files} and {@code bytes}, the total afterwards; null if unknown
   */
  record Target(
      List<String> values,
      String directory,
      List<String> remove,
      String aside,
      List<Addition> add,
      long files,
      long bytes,
      @Nullable Long rows,
      Layout layout) {
    BasicStatistics statistics() {
      return new BasicStatistics(
          files, bytes, rows == null ? OptionalLong.empty() : OptionalLong.of(rows));
    }
  }

  /**
   * A file to move in.
   *
   * @param modified for a file outside the staging directory, its time: another may take its place
   *     there
   */
  record Addition(String from, String name, @Nullable Long modified) {}

  /** What becomes of the format and the bucketing of a partition that exists. */
  enum Layout {
    UNCHANGED,
    AS_TABLE,
    UNBUCKETED
  }

  static Optional<Manifest> read(FileSystems files, ControlFiles control) throws IOException {
    Optional<byte[]> content = files.read(control.manifest());
    if (content.isEmpty()) {
      return Optional.empty();
    }
    try {
      JsonNode tree = JSON.readTree(content.get());
      int version = tree.path("version").asInt();
      if (version > VERSION) {
        throw SkepException.notSupported(
            "version %d of the commit manifest, in %s; let a newer Skep read the table once to finish that commit"
                .formatted(version, control.manifest()));
      }
      if (version < 1) {
        throw new IOException(control.manifest() + " is damaged: it has no version");
      }
      return Optional.of(JSON.treeToValue(tree, Manifest.class));
    } catch (JsonProcessingException e) {
      throw new IOException(control.manifest() + " is damaged: " + e.getOriginalMessage(), e);
    }
  }

  /** Writes the manifest in the staging directory, where it has no effect yet. */
  Path draft(FileSystems files, ControlFiles control) throws IOException {
    Path draft = Locations.child(control.entry(staging), ".manifest");
    files.write(draft, JSON.writeValueAsBytes(this));
    return draft;
  }
}
