package dev.skep.warehouse.commit;

import com.google.common.collect.Lists;
import dev.skep.warehouse.commit.Manifest.Addition;
import dev.skep.warehouse.commit.Manifest.Target;
import dev.skep.warehouse.files.FileSystems;
import dev.skep.warehouse.files.Locations;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * The renames of a manifest: first every old entry out, then every new file in. Undoing goes back
 * through the same states, so either direction can resume wherever the other stopped.
 */
final class FileMoves {
  private final FileSystems files;
  private final ControlFiles control;
  private final List<Target> targets;
  private final Map<Addition, Path> placed = new HashMap<>();
  private final List<Path> madeDirectories = new ArrayList<>();

  FileMoves(FileSystems files, ControlFiles control, Manifest manifest) {
    this.files = files;
    this.control = control;
    this.targets = manifest.targets();
  }

  void forward() throws IOException {
    // Once a new file is in, a name on the removal list may be a new file's.
    Optional<Addition> first =
        targets.stream().flatMap(target -> target.add().stream()).findFirst();
    if (first.isEmpty() || isPending(first.get())) {
      for (Target target : targets) {
        moveOut(target);
      }
    }
    for (Target target : targets) {
      moveIn(target);
    }
  }

  private void moveOut(Target target) throws IOException {
    if (!target.remove().isEmpty()) {
      files.makeDirectory(control.resolve(target.aside()));
    }
    for (String name : target.remove()) {
      if (!files.exists(aside(target, name)) && files.exists(inPlace(target, name))) {
        files.move(inPlace(target, name), aside(target, name));
      }
    }
  }

  private void moveIn(Target target) throws IOException {
    Path directory = control.resolve(target.directory());
    if (!files.exists(directory)) {
      madeDirectories.add(directory);
      files.makeDirectory(directory);
    }
    for (Addition addition : target.add()) {
      if (isPending(addition)) {
        // A writer other than Skep may have taken the name since it was chosen.
        Path destination = inPlace(target, addition.name());
        for (int copy = 1; files.exists(destination); copy++) {
          destination = inPlace(target, FileNames.copy(addition.name(), copy));
        }
        placed.put(addition, destination);
        files.move(control.resolve(addition.from()), destination);
      }
    }
  }

  void backward() throws IOException {
    for (Target target : Lists.reverse(targets)) {
      for (Addition addition : Lists.reverse(target.add())) {
        moveBack(
            placed.getOrDefault(addition, inPlace(target, addition.name())),
            control.resolve(addition.from()));
      }
    }
    for (Target target : Lists.reverse(targets)) {
      for (String name : Lists.reverse(target.remove())) {
        moveBack(aside(target, name), inPlace(target, name));
      }
    }
    madeDirectories.forEach(directory -> files.prune(directory, control.root()));
  }

  private void moveBack(Path moved, Path origin) throws IOException {
    if (!files.exists(origin) && files.exists(moved)) {
      files.move(moved, origin);
    }
  }

  /** Hands what was replaced to Hadoop's trash. Whatever stays goes with the staging directory. */
  void trashReplaced() throws IOException {
    for (Target target : targets) {
      if (!target.remove().isEmpty()) {
        files.trash(control.resolve(target.aside()));
      }
    }
  }

  private boolean isPending(Addition addition) throws IOException {
    Long modified = addition.modified();
    return files
        .status(control.resolve(addition.from()))
        .filter(source -> modified == null || modified == source.getModificationTime())
        .isPresent();
  }

  private Path inPlace(Target target, String name) {
    return Locations.child(control.resolve(target.directory()), name);
  }

  private Path aside(Target target, String name) {
    return Locations.child(control.resolve(target.aside()), name);
  }
}
