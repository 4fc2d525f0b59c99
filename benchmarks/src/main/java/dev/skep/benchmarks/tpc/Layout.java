package dev.skep.benchmarks.tpc;

import dev.skep.benchmarks.data.BenchmarkDatabase;
import dev.skep.benchmarks.data.FileFormat;
import dev.skep.benchmarks.data.TableShape;
import java.util.Optional;

/**
 * How a suite is stored. Each layout has a database of its own.
 *
 * @param sharedLocation a URI under which all servers read one set of files; without it, each
 *     server writes managed tables of its own
 */
public record Layout(
    Suite suite,
    Scale scale,
    FileFormat format,
    Partitioning partitioning,
    Optional<String> sharedLocation) {
  /** How the fact tables are partitioned. */
  public enum Partitioning {
    /** By date, which makes some 11,000 partitions in TPC-DS and 5,000 in TPC-H, at any scale. */
    DATE,
    NONE
  }

  public String database() {
    return sharedLocation
        .map(location -> BenchmarkDatabase.nameAt(name(), location))
        .orElse(name());
  }

  TableShape shape(TableShape table) {
    return partitioning == Partitioning.DATE ? table : table.unpartitioned(table.name());
  }

  Optional<String> location(TableShape table) {
    return sharedLocation.map(root -> String.join("/", root, name(), table.name()));
  }

  /** The name of saved runs, which tells those on another file system from those on local files. */
  public String workloadName() {
    return name()
        + sharedLocation
            .map(location -> "_" + location.substring(0, location.indexOf(':')))
            .filter(suffix -> !suffix.equals("_file"))
            .orElse("");
  }

  private String name() {
    return suite
        + "_"
        + scale.toString().replace('.', '_')
        + "_"
        + format
        + (partitioning == Partitioning.DATE ? "" : "_flat");
  }
}
