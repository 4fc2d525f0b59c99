package dev.skep.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.apache.hive.service.rpc.thrift.TFetchOrientation.FETCH_FIRST;
import static org.apache.hive.service.rpc.thrift.TFetchOrientation.FETCH_NEXT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hive.service.rpc.thrift.TColumn;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetQueryIdReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TPrimitiveTypeEntry;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TTypeQualifierValue;
import org.apache.thrift.TException;
import org.junit.jupiter.api.Test;

/** What clients rely on when they read results. */
class WireResultTest extends ThriftFixture {
  private static final String EVERY_TYPE =
      """
      SELECT true, 1Y, 2S, 3, 4L, cast(0.1 AS float), 2.5D, 'żółw', cast('ab' AS binary),
        cast(1.5 AS decimal(8,2)), cast('c' AS char(3)), cast('v' AS varchar(5)), DATE '2024-02-29',
        TIMESTAMP '2024-02-29 01:02:03.5', INTERVAL '1-2' YEAR TO MONTH, INTERVAL '1' DAY,
        array('a', NULL), map('k', 1), named_struct('f', 1), NULL""";

  @Test
  void pagesAreFullUntilTheLastAndThenEmptyWithEveryColumn() throws TException {
    TOperationHandle operation = client.run(session, numbers(25_000));
    List<String> all = new ArrayList<>();
    for (int expected : new int[] {12_000, 12_000, 1_000, 0, 0}) {
      TFetchResultsResp page = client.fetch(operation, FETCH_NEXT, 12_000);
      assertThat(ThriftClient.strings(page)).hasSize(expected);
      assertThat(page.getResults().getStartRowOffset()).isEqualTo(all.size());
      assertThat(page.isHasMoreRows()).isEqualTo(expected == 12_000);
      all.addAll(ThriftClient.strings(page));
    }
    assertThat(all).isEqualTo(IntStream.range(0, 25_000).mapToObj(String::valueOf).toList());
  }

  @Test
  void fetchFirstWorksFirstAndAsARewind() throws TException {
    TOperationHandle operation = client.run(session, numbers(3));
    assertThat(ThriftClient.strings(client.fetch(operation, FETCH_FIRST, 2)))
        .containsExactly("0", "1");
    assertThat(ThriftClient.strings(client.fetch(operation, FETCH_NEXT, -1))).containsExactly("2");
    assertThat(ThriftClient.strings(client.fetch(operation, FETCH_FIRST, 0)))
        .containsExactly("0", "1", "2");
    assertThat(
            client.FetchResults(new TFetchResultsReq(operation, TFetchOrientation.FETCH_PRIOR, 1))
                .getStatus()
                .getErrorMessage())
        .contains("FETCH_PRIOR");
  }

  @Test
  void nullBitmapsAreLowBitFirstAndWhole() throws TException {
    TOperationHandle operation =
        client.run(session, "SELECT if(n IN ('1', '11'), NULL, 7), n FROM (" + numbers(20) + ") t");
    List<TColumn> first = client.fetch(operation, FETCH_NEXT, 9).getResults().getColumns();
    assertThat(first.get(0).getI32Val().getNulls()).containsExactly(0b10, 0);
    assertThat(first.get(1).getStringVal().getNulls()).containsExactly(0, 0);
    assertThat(
            client
                .fetch(operation, FETCH_NEXT, 3)
                .getResults()
                .getColumns()
                .get(0)
                .getI32Val()
                .getNulls())
        .containsExactly(0b100);
  }

  @Test
  void everyColumnHasAPrimitiveEntryWithItsQualifiers() throws TException {
    List<TPrimitiveTypeEntry> types =
        client.GetResultSetMetadata(new TGetResultSetMetadataReq(client.run(session, EVERY_TYPE)))
            .getSchema()
            .getColumns()
            .stream()
            .map(column -> column.getTypeDesc().getTypes().get(0).getPrimitiveEntry())
            .toList();
    assertThat(
            types.stream()
                .map(type -> type.getType().name().replace("_TYPE", ""))
                .collect(joining(" ")))
        .isEqualTo(
            "BOOLEAN TINYINT SMALLINT INT BIGINT FLOAT DOUBLE STRING BINARY DECIMAL CHAR VARCHAR DATE TIMESTAMP INTERVAL_YEAR_MONTH INTERVAL_DAY_TIME ARRAY MAP STRUCT NULL");
    assertThat(types.subList(9, 12))
        .extracting(type -> type.getTypeQualifiers().getQualifiers())
        .containsExactly(
            Map.of(
                "precision",
                TTypeQualifierValue.i32Value(8),
                "scale",
                TTypeQualifierValue.i32Value(2)),
            Map.of("characterMaximumLength", TTypeQualifierValue.i32Value(3)),
            Map.of("characterMaximumLength", TTypeQualifierValue.i32Value(5)));
  }

  @Test
  void valuesTravelAsHiveSendsThem() throws TException {
    List<TColumn> columns =
        client.fetch(client.run(session, EVERY_TYPE), FETCH_NEXT, 1).getResults().getColumns();
    assertThat(columns.get(0).getBoolVal().getValues()).containsExactly(true);
    assertThat(columns.get(1).getByteVal().getValues()).containsExactly((byte) 1);
    assertThat(columns.get(2).getI16Val().getValues()).containsExactly((short) 2);
    assertThat(columns.get(3).getI32Val().getValues()).containsExactly(3);
    assertThat(columns.get(4).getI64Val().getValues()).containsExactly(4L);
    assertThat(columns.get(5).getDoubleVal().getValues()).containsExactly(0.1);
    assertThat(columns.get(7).getStringVal().getValues()).containsExactly("żółw");
    assertThat(columns.get(8).getBinaryVal().getValues()).containsExactly(UTF_8.encode("ab"));
    assertThat(columns.subList(9, 19))
        .flatExtracting(column -> column.getStringVal().getValues())
        .containsExactly(
            "1.50",
            "c  ",
            "v",
            "2024-02-29",
            "2024-02-29 01:02:03.5",
            "1-2",
            "1 00:00:00.000000000",
            "[\"a\",null]",
            "{\"k\":1}",
            "{\"f\":1}");
    assertThat(columns.get(19).getStringVal().getNulls()).containsExactly(1);
  }

  @Test
  void clientsBelowV6GetRows() throws TException {
    TSessionHandle old =
        client.tryOpen(TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V5, Map.of()).getSessionHandle();
    TRowSet page =
        client
            .fetch(client.run(old, "SELECT 1, 'a', cast(NULL AS bigint)"), FETCH_NEXT, 10)
            .getResults();
    assertThat(page.isSetColumns()).isFalse();
    assertThat(page.getRows())
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.getColVals().get(0).getI32Val().getValue()).isEqualTo(1);
              assertThat(row.getColVals().get(1).getStringVal().getValue()).isEqualTo("a");
              assertThat(row.getColVals().get(2).getI64Val().isSetValue()).isFalse();
            });
  }

  @Test
  void theLogHasItsOwnCursor() throws TException {
    TOperationHandle operation = client.run(session, numbers(2));
    String queryId = client.GetQueryId(new TGetQueryIdReq(operation)).getQueryId();
    assertThat(ThriftClient.strings(client.fetch(operation, FETCH_NEXT, 1))).containsExactly("0");

    List<String> log = client.log(operation, FETCH_NEXT);
    assertThat(log.get(0)).startsWith("INFO  : Compiling command(queryId=" + queryId + "): SELECT");
    assertThat(log.get(log.size() - 1)).startsWith("INFO  : Completed executing");
    assertThat(client.log(operation, FETCH_NEXT)).isEmpty();
    assertThat(client.log(operation, FETCH_FIRST)).isEqualTo(log);
    assertThat(client.strings(operation)).containsExactly("1");
  }
}
