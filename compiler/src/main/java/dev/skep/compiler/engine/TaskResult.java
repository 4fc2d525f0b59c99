package dev.skep.compiler.engine;

import dev.skep.warehouse.table.StagedFile;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** What a task hands back. Files of attempts whose result never arrives are ignored. */
public sealed interface TaskResult extends Serializable {
  /** Table data, ready to commit. */
  record Staged(List<StagedFile> files) implements TaskResult {}

  /** Result rows few enough to travel with the reply, encoded as in a scratch file. */
  @SuppressWarnings("ArrayRecordComponent")
  record Inline(byte[] batches) implements TaskResult {}

  /** Result rows in a scratch file. */
  record Spooled(Path file) implements TaskResult {}
}
