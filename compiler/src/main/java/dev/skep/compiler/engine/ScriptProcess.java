package dev.skep.compiler.engine;

import com.google.common.collect.AbstractIterator;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.compiler.resource.ResourceLoader;
import dev.skep.compiler.script.Script;
import dev.skep.compiler.script.ScriptSettings;
import dev.skep.warehouse.format.container.HiveClasses;
import dev.skep.warehouse.format.record.AccountedLine;
import dev.skep.warehouse.format.record.Layout;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.RecordReader;
import org.apache.hadoop.hive.ql.exec.RecordWriter;
import org.apache.hadoop.hive.ql.exec.TextRecordReader;
import org.apache.hadoop.hive.ql.metadata.HiveUtils;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.CircularBuffer;
import org.apache.spark.util.RedirectThread;
import org.jspecify.annotations.Nullable;

/**
 * The unsafe rows that a running TRANSFORM command gives for some input rows. Two threads of this
 * class wait on the command's pipes, so the task that iterates never blocks on one, and it alone
 * touches the input.
 */
public final class ScriptProcess extends AbstractIterator<InternalRow> implements AutoCloseable {
  private static final int ERROR_BYTES = 2048;

  private static final long WAIT_MILLIS = 5;
  private static final Writable END = NullWritable.get();

  private final Script script;
  private final Iterator<InternalRow> input;
  private final Runnable heartbeat;
  private final Configuration conf;
  private final ScriptRows rows;
  private final Process process;
  private final CircularBuffer errors = new CircularBuffer(ERROR_BYTES);
  private final Thread errorReader;
  private final RecordQueue requests = new RecordQueue();
  private final RecordQueue replies = new RecordQueue();
  private final FutureTask<Boolean> writing = new FutureTask<>(this::writeRequests);
  private final FutureTask<Boolean> reading = new FutureTask<>(this::readReplies);
  private @Nullable Writable unsent;
  private boolean sentAll;

  /**
   * Starts the command.
   *
   * @param heartbeat is called often, also while the command is silent, and may throw to cancel
   */
  public ScriptProcess(Script script, Iterator<InternalRow> input, Runnable heartbeat) {
    this.script = script;
    this.input = input;
    this.heartbeat = heartbeat;
    this.conf = script.input().layout().jobConf(new Configuration(false));
    try {
      this.rows = new ScriptRows(script, conf);
      this.process = builder(script).start();
    } catch (IOException e) {
      throw SkepException.couldNot("start the script " + script.command(), e);
    }
    errorReader = new RedirectThread(process.getErrorStream(), errors, "skep-script-errors", false);
    errorReader.start();
    new Thread(writing, "skep-script-input").start();
    new Thread(CurrentStatement.carriedInto(reading), "skep-script-output").start();
  }

  /**
   * The command starts among the added files. In a YARN container of MapReduce there is no resource
   * loader, and they are in the current directory.
   */
  private static ProcessBuilder builder(Script script) {
    File directory =
        ResourceLoader.ofThread()
            .flatMap(ResourceLoader::workingDirectory)
            .map(Path::toFile)
            .orElse(new File("").getAbsoluteFile());
    ProcessBuilder builder = new ProcessBuilder("/bin/bash", "-c", script.command());
    Map<String, String> environment = builder.environment();
    environment.merge(
        "PATH", directory.toString(), (path, added) -> path + File.pathSeparator + added);
    environment.put(
        script.input().layout().get(ScriptSettings.ID_VARIABLE).replaceAll("\\W", "_"),
        script.id());
    return builder.directory(directory);
  }

  /**
   * A command such as {@code head} may stop reading. Its exit status says whether that is a
   * failure.
   */
  private boolean writeRequests() throws InterruptedException {
    try (OutputStream pipe = process.getOutputStream()) {
      RecordWriter writer = create(script.input(), RecordWriter.class);
      writer.initialize(pipe, conf);
      for (Writable record = requests.take(); record != END; record = requests.take()) {
        writer.write(record);
      }
      writer.close();
      return true;
    } catch (IOException brokenPipe) {
      return false;
    }
  }

  private boolean readReplies() throws IOException, InterruptedException {
    RecordReader reader = create(script.output(), RecordReader.class);
    Layout layout = script.output().layout();
    // Hive's reader would take an empty line for the end of the output if it unescaped lines
    // itself.
    Configuration unescaped = layout.jobConf(new Configuration(false));
    unescaped.setBoolean(ScriptSettings.ESCAPE.key(), false);
    boolean unescapes = reader instanceof TextRecordReader && layout.get(ScriptSettings.ESCAPE);
    reader.initialize(process.getInputStream(), unescaped, layout.hiveProperties());
    Writable record = reader instanceof TextRecordReader ? new AccountedLine() : reader.createRow();
    while (reader.next(record) > 0) {
      if (unescapes) {
        HiveUtils.unescapeText((Text) record);
      }
      replies.put(record instanceof Text line ? new Text(line) : WritableUtils.clone(record, conf));
    }
    replies.put(END);
    return true;
  }

  private <T> T create(Script.Pipe pipe, Class<T> role) {
    return ReflectionUtils.newInstance(
        HiveClasses.load(pipe.records(), role, role.getSimpleName(), conf.getClassLoader()), conf);
  }

  @Override
  protected @Nullable InternalRow computeNext() {
    try {
      Writable reply = replies.poll(0);
      while (reply == null) {
        heartbeat.run();
        if (reading.isDone()) {
          reading.get();
        }
        reply = replies.poll(send() ? 0 : WAIT_MILLIS);
      }
      if (reply != END) {
        return rows.parse(reply);
      }
      finish();
      return endOfData();
    } catch (ExecutionException e) {
      throw TaskFailures.explain(e);
    } catch (IOException e) {
      throw SkepException.couldNot("exchange rows with the script " + script.command(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw SkepException.couldNot("wait for the script " + script.command(), e);
    }
  }

  /** Offers the command the next row, and returns false once there is nothing more to send. */
  private boolean send() throws IOException, InterruptedException {
    if (sentAll || writing.isDone()) {
      return false;
    }
    if (unsent == null) {
      unsent = input.hasNext() ? rows.print(input.next()) : END;
    }
    if (requests.offer(unsent, WAIT_MILLIS)) {
      sentAll = unsent == END;
      unsent = null;
    }
    return true;
  }

  /** A command may close its output and go on reading, so it gets all its input before it ends. */
  private void finish() throws IOException, InterruptedException, ExecutionException {
    while (send() || !process.waitFor(WAIT_MILLIS, TimeUnit.MILLISECONDS)) {
      heartbeat.run();
    }
    writing.get();
    if (process.exitValue() != 0) {
      errorReader.join();
      throw new SkepException(
          ErrorCode.EXECUTION,
          "The script %s exited with status %d: %s"
              .formatted(script.command(), process.exitValue(), errors.toString().strip()));
    }
  }

  /** The shell is ended first, or it would start its next command. */
  @Override
  public void close() {
    List<ProcessHandle> commands = process.descendants().toList();
    process.toHandle().destroyForcibly();
    commands.forEach(ProcessHandle::destroyForcibly);
    writing.cancel(true);
    reading.cancel(true);
  }
}
