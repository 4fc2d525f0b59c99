package dev.skep.warehouse.commit;

import com.google.common.collect.Lists;
import dev.skep.warehouse.commit.Leases.Lease;
import dev.skep.warehouse.commit.Manifest.Addition;
import dev.skep.warehouse.commit.Manifest.Removal;
import dev.skep.warehouse.commit.Manifest.Target;
import dev.skep.warehouse.files.FileSystems;
import dev.skep.warehouse.files.Locations;
import dev.skep.warehouse.files.Volumes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The renames of a manifest: first every old file out, then every new file in. Undoing goes back
 * through the same states, so either direction can resume wherever the other stopped.
 *
 * <p>An owner that was frozen may wake after another server has taken over. So the lease is checked
 * before each step. If the owner froze between the check and a rename, that rename fails, because
 * one of its ends is in the staging directory, which the other server has deleted.
 */
final class FileMoves {
  private static final Logger LOG = LoggerFactory.getLogger(FileMoves.class);

  private final FileSystems files;
  private final Volumes volumes;
  private final ControlFiles control;
  private final Manifest manifest;
  private final Lease lease;
  private final Map<Addition, Path> placed = new HashMap<>();
  private final List<Path> madeDirectories = new ArrayList<>();

  FileMoves(CommitServices services, ControlFiles control, Manifest manifest, Lease lease) {
    this.files = services.files();
    this.volumes = services.volumes();
    this.control = control;
    this.manifest = manifest;
    this.lease = lease;
  }

  /** Makes every move. It fails if a file is not the one that was planned for. */
  void forward() throws IOException {
    for (Target target : manifest.targets()) {
      for (Removal removal : target.remove()) {
        require(removal, inPlace(target, removal.path()));
      }
      moveOut(target, target.remove());
    }
    for (Target target : manifest.targets()) {
      moveIn(target, target.add());
    }
    flushDirectories();
  }

  private void require(Removal removal, Path file) throws IOException {
    if (!isAt(removal, file)) {
      throw new IOException(file + " was changed by another writer during the commit");
    }
  }

  /**
   * Makes the moves that a dead owner had not made.
   *
   * @return the targets that it left alone, because another engine has overwritten them since
   */
  List<Target> resume() throws IOException {
    List<Target> superseded = new ArrayList<>();
    List<Target> targets = new ArrayList<>();
    for (Target target : manifest.targets()) {
      (isSuperseded(target) ? superseded : targets).add(target);
    }
    // Once a new file is in, a name that version 1 listed for removal may be a new file's.
    Optional<Addition> first =
        targets.stream().flatMap(target -> target.add().stream()).findFirst();
    boolean mayHoldNewFiles = first.isPresent() && !isPending(first.get());
    for (Target target : targets) {
      List<Removal> remaining = new ArrayList<>();
      for (Removal removal : target.remove()) {
        Path file = inPlace(target, removal.path());
        if ((mayHoldNewFiles && removal.modified() == null) || !isAt(removal, file)) {
          continue;
        }
        if (!files.exists(aside(target, removal))) {
          remaining.add(removal);
        } else if (removal.modified() != null) {
          // An object store had copied the file, and not yet deleted it.
          delete(file);
        }
      }
      moveOut(target, remaining);
    }
    for (Target target : targets) {
      moveIn(target, stillToAdd(target));
    }
    flushDirectories();
    return superseded;
  }

  /**
   * Whether all that the half-finished commit had in the directory is gone. Another engine has then
   * overwritten it, which is the later write and stands.
   */
  private boolean isSuperseded(Target target) throws IOException {
    boolean lostSomething = false;
    for (Removal removal : target.remove()) {
      if (!files.exists(aside(target, removal))) {
        if (isAt(removal, inPlace(target, removal.path()))) {
          return false;
        }
        lostSomething = true;
      }
    }
    for (Addition addition : target.add()) {
      if (!isPending(addition)) {
        // An object store gives a renamed file a new time.
        if (namesakes(target, addition).stream().anyMatch(addition::hasLengthOf)) {
          return false;
        }
        // The source of a LOAD may have been taken away rather than moved in.
        lostSomething |= addition.from().contains(manifest.staging());
      }
    }
    return lostSomething;
  }

  private List<Addition> stillToAdd(Target target) throws IOException {
    List<Addition> remaining = new ArrayList<>();
    for (Addition addition : target.add()) {
      Path source = control.resolve(addition.from());
      Optional<FileStatus> pending = files.status(source).filter(addition::matches);
      if (pending.isPresent() && wasCopied(target, addition, pending.get())) {
        delete(source);
      } else if (pending.isPresent()) {
        remaining.add(addition);
      }
    }
    return remaining;
  }

  /**
   * Whether an object store, whose rename is a copy and a delete, was stopped between the two. The
   * plan chose a free name, so only later arrivals can be the copy.
   */
  private boolean wasCopied(Target target, Addition addition, FileStatus source)
      throws IOException {
    for (FileStatus namesake : namesakes(target, addition)) {
      if (namesake.getLen() == source.getLen()
          && target.add().stream()
              .noneMatch(
                  other ->
                      !other.equals(addition) && other.name().equals(namesake.getPath().getName()))
          && files.isPrefix(source, namesake)) {
        return true;
      }
    }
    return false;
  }

  /** The files that have the addition's name, or a name that it would take if that was in use. */
  private List<FileStatus> namesakes(Target target, Addition addition) throws IOException {
    List<FileStatus> found = new ArrayList<>();
    Optional<FileStatus> next = files.status(inPlace(target, addition.name()));
    while (next.isPresent()) {
      found.add(next.get());
      next = files.status(inPlace(target, FileNames.copy(addition.name(), found.size())));
    }
    return found;
  }

  private void moveOut(Target target, List<Removal> removals) throws IOException {
    Set<Path> made = new HashSet<>();
    for (Removal removal : removals) {
      Path aside = aside(target, removal);
      if (made.add(aside.getParent())) {
        makeDirectory(aside.getParent());
      }
      move(inPlace(target, removal.path()), aside);
    }
    target.prune().forEach(directory -> files.deleteIfEmpty(inPlace(target, directory)));
  }

  private void moveIn(Target target, List<Addition> additions) throws IOException {
    Path directory = control.resolve(target.directory());
    if (!files.exists(directory)) {
      madeDirectories.add(directory);
      makeDirectory(directory);
    }
    for (Addition addition : additions) {
      // A writer other than Skep may have taken the name since it was chosen.
      Path destination =
          inPlace(target, FileNames.copy(addition.name(), namesakes(target, addition).size()));
      placed.put(addition, destination);
      move(control.resolve(addition.from()), destination);
    }
  }

  /** The new entries must be on the disk before the manifest and the old files go. */
  private void flushDirectories() throws IOException {
    Set<Path> changed = new LinkedHashSet<>();
    for (Target target : manifest.targets()) {
      Path directory = control.resolve(target.directory());
      if (target.movesFiles() && files.exists(directory)) {
        changed.add(directory);
      }
    }
    madeDirectories.forEach(directory -> changed.add(directory.getParent()));
    files.flush(changed);
  }

  /** Takes back the moves that were made, by this process or by a dead owner. */
  void backward() throws IOException {
    for (Target target : Lists.reverse(manifest.targets())) {
      for (Addition addition : Lists.reverse(target.add())) {
        Path source = control.resolve(addition.from());
        Optional<Path> moved =
            files.exists(source) ? Optional.empty() : whereMoved(target, addition);
        if (moved.isPresent()) {
          move(moved.get(), source);
        }
      }
    }
    for (Target target : Lists.reverse(manifest.targets())) {
      for (Removal removal : Lists.reverse(target.remove())) {
        Path origin = inPlace(target, removal.path());
        if (files.exists(aside(target, removal)) && !files.exists(origin)) {
          makeDirectory(origin.getParent());
          move(aside(target, removal), origin);
        }
      }
    }
    madeDirectories.forEach(directory -> files.prune(directory, control.root()));
  }

  private Optional<Path> whereMoved(Target target, Addition addition) throws IOException {
    Path known = placed.get(addition);
    if (known != null) {
      return files.status(known).map(FileStatus::getPath);
    }
    boolean keepsTimes = volumes.isHierarchical(control.resolve(target.directory()));
    return namesakes(target, addition).stream()
        .filter(file -> keepsTimes ? addition.matches(file) : addition.hasLengthOf(file))
        .map(FileStatus::getPath)
        .findFirst();
  }

  /** Completes the moves of a LOAD that were made by copying. */
  void deleteConsumed() throws IOException {
    for (Removal source : manifest.consume()) {
      lease.verify();
      Path file = new Path(source.path());
      try {
        if (isAt(source, file)) {
          files.delete(file);
        }
      } catch (IOException e) {
        LOG.warn("{} was loaded, but could not be deleted: {}", file, e.toString());
      }
    }
  }

  /** Ends the commit. Unlike a delete, this rename cannot hit the manifest of a later one. */
  void retireManifest() throws IOException {
    if (files.exists(control.manifest())) {
      move(control.manifest(), Locations.child(control.entry(manifest.staging()), ".retired"));
    }
  }

  /** Hands what was replaced to Hadoop's trash. Whatever stays goes with the staging directory. */
  void trashReplaced() throws IOException {
    for (Target target : manifest.targets()) {
      if (!target.remove().isEmpty()) {
        files.trash(control.resolve(target.aside()));
      }
    }
  }

  private void move(Path from, Path to) throws IOException {
    lease.verify();
    files.move(from, to);
  }

  private void delete(Path file) throws IOException {
    lease.verify();
    files.delete(file);
  }

  private void makeDirectory(Path directory) throws IOException {
    lease.verify();
    files.makeDirectory(directory);
  }

  /** If so, the metastore has not been told of the commit, which can still be undone. */
  boolean hasPendingAdditions() throws IOException {
    for (Target target : manifest.targets()) {
      for (Addition addition : target.add()) {
        if (isPending(addition)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isPending(Addition addition) throws IOException {
    return isAt(addition, control.resolve(addition.from()));
  }

  private boolean isAt(Manifest.Identity identity, Path path) throws IOException {
    return files.status(path).filter(identity::matches).isPresent();
  }

  private Path inPlace(Target target, String name) {
    return Locations.child(control.resolve(target.directory()), name);
  }

  private Path aside(Target target, Removal removal) {
    return Locations.child(control.resolve(target.aside()), removal.path());
  }
}
