package dev.skep.warehouse;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** Starts a real HDFS with one data node. */
public final class Hdfs {
  private Hdfs() {}

  public static MiniDFSCluster start(Path directory) throws IOException {
    Configuration configuration = new Configuration();
    configuration.setLong("fs.trash.interval", 60);
    return new MiniDFSCluster.Builder(configuration, directory.toFile()).build();
  }
}
