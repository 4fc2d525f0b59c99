package dev.skep.warehouse.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.warehouse.files.DirectLocalFileSystem;
import java.io.File;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * The local file system, with a hook before each change that the calling thread or the embedded
 * metastore makes, and after each rename.
 */
public class FragileFileSystem extends LocalFileSystem {
  /**
   * Stands for {@code kill -9}: no handler for exceptions sees it, and no later change gets
   * through.
   */
  static final class Death extends Error {
    private static final long serialVersionUID = 1;
  }

  /** Runs before a change. */
  interface Hook {
    void before(Path path) throws IOException;
  }

  /** Ends the path that a hook is given after a rename. */
  public static final String RENAMED = "#renamed";

  private static final Hook NONE = path -> {};
  private static final ThreadLocal<Hook> HOOK = ThreadLocal.withInitial(() -> NONE);
  private static volatile Hook metastoreHook = NONE;

  public FragileFileSystem() {
    super(new DirectLocalFileSystem());
  }

  static void with(Hook hook, Runnable action) {
    HOOK.set(hook);
    metastoreHook = hook;
    try {
      action.run();
    } finally {
      HOOK.remove();
      metastoreHook = NONE;
    }
  }

  /** Runs the hook the first time that a path matches, and lets its own changes through. */
  static void once(String pattern, Runnable hook, Runnable action) {
    AtomicBoolean done = new AtomicBoolean();
    with(
        path -> {
          if (path.toString().matches(pattern) && !done.getAndSet(true)) {
            hook.run();
          }
        },
        action);
    assertThat(done).as("a change to %s", pattern).isTrue();
  }

  /** Runs an action that dies at the first change of a path that matches. */
  static void killAt(String pattern, Runnable action) {
    AtomicBoolean dead = new AtomicBoolean();
    Hook hook =
        path -> {
          if (dead.get() || path.toString().matches(pattern)) {
            dead.set(true);
            throw new Death();
          }
        };
    assertThatThrownBy(() -> with(hook, action)).isInstanceOf(Death.class);
  }

  public static boolean isInMetastore() {
    return Thread.currentThread().getName().matches("skep-metastore-\\d+");
  }

  static void runHook(Path path) throws IOException {
    (isInMetastore() ? metastoreHook : HOOK.get()).before(path);
  }

  /** Runs an action that dies at its nth change, from 0. Returns whether it lived to its end. */
  static boolean survives(int changes, Runnable action) {
    AtomicInteger left = new AtomicInteger(changes);
    try {
      with(
          path -> {
            if (left.getAndDecrement() <= 0) {
              throw new Death();
            }
          },
          action);
      return true;
    } catch (Death death) {
      return false;
    }
  }

  protected void beforeChange(Path path) throws IOException {
    runHook(path);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    beforeChange(path);
    return fs.create(path, permission, overwrite, bufferSize, replication, blockSize, progress);
  }

  @Override
  public File pathToFile(Path path) {
    return ((LocalFileSystem) fs).pathToFile(path);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return fs.open(path, bufferSize);
  }

  @Override
  public boolean mkdirs(Path path) throws IOException {
    beforeChange(path);
    return fs.mkdirs(path);
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    beforeChange(to);
    boolean renamed = fs.rename(from, to);
    beforeChange(to.suffix(RENAMED));
    return renamed;
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    beforeChange(path);
    return fs.delete(path, recursive);
  }
}
