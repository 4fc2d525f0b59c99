package dev.skep.warehouse.commit;

import dev.skep.warehouse.files.Locations;
import org.apache.hadoop.fs.Path;

/**
 * The names of Skep's files in a table's directory. All are hidden from Hive and Spark, and none is
 * left once the table is at rest.
 *
 * <pre>
 * .skep-manifest              the commit in progress
 * .skep/lease-ID.owner        a claim to the lease
 * .skep/staging-ID.owner      the claim that keeps the next from being removed
 * .skep/staging-ID/           one statement's files
 * </pre>
 */
record ControlFiles(Path root) {
  static final String PREFIX = ".skep";
  static final String LEASE = "lease-";
  static final String STAGING = "staging-";
  static final String OWNER = ".owner";

  /** Lies directly in the root, so that every commit changes the root's modification time. */
  Path manifest() {
    return Locations.child(root, PREFIX + "-manifest");
  }

  Path directory() {
    return Locations.child(root, PREFIX);
  }

  Path entry(String name) {
    return Locations.child(directory(), name);
  }

  /** Spells a path for a manifest, so that it stays right if the root is moved. */
  String spell(Path path) {
    return Locations.contains(root, path)
        ? "." + path.toUri().getPath().substring(root.toUri().getPath().length())
        : path.toString();
  }

  Path resolve(String spelling) {
    return spelling.startsWith(".")
        ? Locations.child(root, spelling.substring(1))
        : new Path(spelling);
  }
}
