package dev.skep.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A start that cannot succeed ends with one line that says what to do. */
class StartupTest {
  private static String refusal(SkepServer.Builder builder) {
    try (SkepServer server = builder.launch()) {
      assertThat(server.awaitExit()).isEqualTo(1);
      assertThat(server.console()).hasLineCount(1).startsWith("Skep cannot start: ");
      return server.console();
    }
  }

  @Test
  void aPortInUse() throws IOException {
    Path data = Checkout.newDirectory("data");
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      String port = String.valueOf(taken.getLocalPort());
      assertThat(
              refusal(
                  SkepServer.builder().dataDirectory(data).set("hive.server2.thrift.port", port)))
          .contains("127.0.0.1:" + port, "in use", "--hiveconf hive.server2.thrift.port=");
    }
    assertThat(data.toFile().list())
        .as("nothing slow was started")
        .containsExactlyInAnyOrder("history", "local-jobs", "logs", "server.lock", "tenants");
  }

  @Test
  void aLockedDataDirectory() {
    SkepServer owner = SkepServer.shared();
    assertThat(refusal(SkepServer.builder().dataDirectory(owner.dataDirectory())))
        .contains("locked by another server (process " + owner.pid() + ")", "skep.data.dir");
    try (Sql sql = owner.connect()) {
      assertThat(sql.rows("SHOW DATABASES")).contains("default");
    }
  }

  @Test
  void aDataDirectoryThatIsAFile() throws IOException {
    Path file = Files.createFile(Checkout.newDirectory("data").resolve("file"));
    assertThat(refusal(SkepServer.builder().dataDirectory(file)))
        .contains("Cannot write to the data directory " + file);
  }

  @Test
  void aMalformedSiteFile() throws IOException {
    Path conf = Checkout.newDirectory("conf");
    Path site =
        Files.writeString(
            conf.resolve("hive-site.xml"), "<configuration>\n<property>\n</configuration>\n");
    assertThat(refusal(SkepServer.builder().confDirectory(conf)))
        .contains("Correct " + site + ": line 3");
  }
}
