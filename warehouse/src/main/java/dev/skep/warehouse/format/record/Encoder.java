package dev.skep.warehouse.format.record;

import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The writing half of a file format, set up for one {@link Layout}. */
public interface Encoder extends Serializable {
  /** The suffix by which readers will know the files' compression, if they need one. */
  default String extension(Configuration conf) {
    return "";
  }

  /** Does the work that all the files of one task share. */
  FileFactory prepare(Configuration conf) throws IOException;

  /** Creates files, one after another. */
  interface FileFactory {
    RecordWriter create(Path file) throws IOException;
  }
}
