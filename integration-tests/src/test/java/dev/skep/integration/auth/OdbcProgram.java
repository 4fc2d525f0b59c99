package dev.skep.integration.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.skep.integration.Checkout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** A client of the ODBC driver, which reads its connection string from {@code ODBC_CONNECTION}. */
final class OdbcProgram {
  static final Path MODULE = Checkout.ROOT.resolve("odbc-driver");

  private final ProcessBuilder builder;
  private Path build = MODULE.resolve("target");

  OdbcProgram(String program, String... arguments) {
    builder =
        new ProcessBuilder(Lists.asList(program, arguments))
            .directory(MODULE.resolve("test/clients").toFile())
            .redirectErrorStream(true);
  }

  /** Debian's interpreter, which has pyodbc. */
  static OdbcProgram python(String... arguments) {
    return new OdbcProgram("/usr/bin/python3", arguments);
  }

  /** Uses the driver that {@code odbc-driver/check} has built with ASan and UBSan. */
  OdbcProgram sanitized() {
    build = MODULE.resolve("target/sanitized");
    return this;
  }

  OdbcProgram with(Map<String, String> variables) {
    builder.environment().putAll(variables);
    return this;
  }

  /** Returns the output, and fails unless the program succeeds. */
  String run(int port, String keys) throws IOException {
    String connection =
        "Driver=%s;Host=127.0.0.1;Port=%d;%s"
            .formatted(build.resolve("libskepodbc.so"), port, keys);
    return with(Map.of("ODBC_CONNECTION", connection)).run();
  }

  String run() throws IOException {
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(output).isZero();
    return output.strip();
  }
}
