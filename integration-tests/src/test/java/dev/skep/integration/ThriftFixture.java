package dev.skep.integration;

import java.util.Map;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A raw connection and an open session on the shared server, for each test. */
abstract class ThriftFixture {
  final SkepServer server = SkepServer.shared();
  ThriftClient client;
  TSessionHandle session;

  @BeforeEach
  void connect() throws TException {
    client = ThriftClient.connect(server, "alice");
    session = client.open(Map.of());
  }

  @AfterEach
  void disconnect() {
    client.close();
  }

  /** A query of the texts "0" up to the count, in order. */
  static String numbers(int count) {
    return "SELECT cast(pos AS string) AS n FROM (SELECT 1) one LATERAL VIEW posexplode(split(repeat('x,', %d), ',')) e AS pos, x WHERE pos < %d"
        .formatted(count, count);
  }
}
