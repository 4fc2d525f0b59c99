package dev.skep.integration.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.api.memory.MemoryLedger;
import dev.skep.api.memory.MemoryLimits;
import dev.skep.integration.QueryRunner;
import dev.skep.integration.QuerySession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag(QueryRunner.TAG)
class WriterMemoryTest {
  @ParameterizedTest
  @ValueSource(strings = {"orc", "parquet"})
  void aWriterThatIsShortOfMemoryStartsAnotherFile(String format) {
    MemoryLedger ledger = MemoryLedger.ofJvm();
    MemoryLimits usual = ledger.limits();
    try (QuerySession sql = QueryRunner.shared().connectToNewDatabase()) {
      ledger.setLimits(
          new MemoryLimits(
              new MemoryLimits.Limit(24 << 20, usual.statement().key()), usual.total()));
      sql.execute(
          "SET hive.merge.mapfiles=false",
          ("CREATE TABLE t STORED AS %s TBLPROPERTIES ('orc.compress'='NONE', 'parquet.compression'='UNCOMPRESSED')"
                  + " AS SELECT n, rpad(n, 2000, repeat('.', 500)) s"
                  + " FROM (SELECT posexplode(split(space(19999), ' ')) AS (n, blank)) numbers")
              .formatted(format));
      ledger.setLimits(usual);

      assertThat(
              sql.value(
                  "SELECT count(DISTINCT input__file__name) > 1, count(DISTINCT n), sum(octet_length(s)) FROM t"))
          .isEqualTo("true | 20000 | 40000000");
    } finally {
      ledger.setLimits(usual);
    }
  }
}
