package dev.skep.backend.command.shell;

import java.io.IOException;
import java.util.LinkedList;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.PathIsDirectoryException;
import org.apache.hadoop.fs.shell.CommandFormat;
import org.apache.hadoop.fs.shell.FsCommand;
import org.apache.hadoop.fs.shell.PathData;

/**
 * {@code -head} and {@code -tail}. Hadoop's own print to the process's standard output, whatever
 * stream they are given.
 */
final class FileEnd extends FsCommand {
  /** Hadoop reads this by reflection. */
  public static final String USAGE = "<file>";

  private static final int LENGTH = 1024;

  enum Side {
    HEAD,
    TAIL
  }

  private final Side side;

  FileEnd(Side side) {
    this.side = side;
  }

  @Override
  @SuppressWarnings("NonApiType")
  protected void processOptions(LinkedList<String> arguments) {
    new CommandFormat(1, 1).parse(arguments);
  }

  @Override
  protected void processPath(PathData item) throws IOException {
    if (item.stat.isDirectory()) {
      throw new PathIsDirectoryException(item.toString());
    }
    try (FSDataInputStream in = item.fs.open(item.path)) {
      in.seek(side == Side.HEAD ? 0 : Math.max(0, item.stat.getLen() - LENGTH));
      out.writeBytes(in.readNBytes(LENGTH));
    }
  }
}
