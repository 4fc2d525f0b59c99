package dev.skep.integration.memory;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;

/** A user's function that keeps some more bytes at each call, and tells nobody. */
@SuppressWarnings("deprecation")
@UDFType(deterministic = false)
public final class Hoard extends UDF {
  private final List<byte[]> kept = new ArrayList<>();

  public int evaluate(int kilobytes) {
    for (int count = 0; count < kilobytes; count++) {
      kept.add(new byte[1 << 10]);
    }
    return kept.size();
  }
}
