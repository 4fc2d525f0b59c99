package dev.skep.sql.parser.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.skep.api.catalog.Bucketing;
import dev.skep.api.catalog.Constraint;
import dev.skep.api.catalog.Constraint.Trait;
import dev.skep.api.catalog.Skew;
import dev.skep.api.catalog.StorageFormat;
import dev.skep.api.catalog.TableName;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.api.state.SessionState;
import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.sql.tree.query.FormatClause;
import dev.skep.sql.tree.statement.AlterTable;
import dev.skep.sql.tree.statement.CreateTableAsSelect;
import dev.skep.sql.tree.statement.DataStatement;
import dev.skep.sql.tree.statement.FunctionStatement;
import dev.skep.sql.tree.statement.PartitionSpec;
import dev.skep.sql.tree.statement.ShowStatement;
import dev.skep.sql.tree.statement.Statement;
import dev.skep.sql.tree.statement.TableDeclaration;
import dev.skep.sql.tree.statement.TableStatement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatementParserTest {
  private static final TableName T = new TableName("db", "t");

  private static Statement parse(String sql) {
    return StatementParser.parse(
        sql, SessionState.open("id", "ann", Settings.DEFAULTS).withDatabase("db"));
  }

  private static AlterTable alter(String rest) {
    return (AlterTable) parse("ALTER TABLE t " + rest);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT ';'",
        "with x AS (SELECT 1) SELECT * FROM x",
        "FROM a INSERT INTO b SELECT 1",
        "INSERT INTO t VALUES (1)",
        "(SELECT 1)"
      })
  void keepsTheTextOfAQueryWithoutItsCommentsAndSemicolon(String query) {
    assertThat(
            ((Statement.Query) parse("\uFEFF-- first\r\n" + query + " ; -- done\n;"))
                .query()
                .toString())
        .isEqualTo(query);
  }

  @Test
  void readsEveryClauseOfCreateTable() {
    TableStatement.Create create =
        (TableStatement.Create)
            parse(
                """
        create external table if not exists Other.Sales (
          Id int CONSTRAINT k PRIMARY KEY DISABLE RELY COMMENT 'key', `a b` map<string, array<struct<Zip:decimal(5)>>>)
        comment 'c' partitioned by (day date) clustered by (id) sorted by (id desc) into 4 buckets skewed by (id) on (1, 02)
        row format delimited fields terminated by '\\t' null defined as '' stored as rcfile location '/x' tblproperties ('k'='v')
        """);

    assertThat(create.columns())
        .containsExactly(
            new Column("id", HiveType.Primitive.INT, "key"),
            new Column("a b", HiveType.parse("map<string,array<struct<Zip:decimal(5,0)>>>")));
    assertThat(create.partitionColumns())
        .containsExactly(new Column("day", HiveType.Primitive.DATE));
    assertThat(create.constraints())
        .containsExactly(
            new Constraint(
                "k", Constraint.Kind.PRIMARY_KEY, List.of("id"), null, null, Set.of(Trait.RELY)));
    assertThat(create.table())
        .isEqualTo(
            new TableDeclaration(
                new TableName("other", "sales"),
                false,
                true,
                true,
                "c",
                new Bucketing(List.of("id"), List.of(new Bucketing.SortKey("id", false)), 4),
                new Skew(List.of("id"), List.of(List.of("1"), List.of("2")), false, Map.of()),
                new FormatClause(
                    null,
                    Map.of(
                        "field.delim",
                        "\t",
                        "serialization.format",
                        "\t",
                        "serialization.null.format",
                        ""),
                    StorageFormat.RC_FILE),
                "/x",
                Map.of("k", "v")));
  }

  @Test
  void keepsTheExpressionsOfConstraintsAsTyped() {
    TableStatement.Create create =
        (TableStatement.Create)
            parse(
                "CREATE TABLE t (a INT DEFAULT cast(1 AS INT), b DATE DEFAULT DATE '2024-01-01', CHECK ((a > 0) OR b = ')'))");
    assertThat(create.constraints())
        .extracting(Constraint::expression)
        .containsExactly("cast(1 AS INT)", "DATE '2024-01-01'", "(a > 0) OR b = ')'");
  }

  @Test
  void findsTheQueryInsideOtherStatements() {
    CreateTableAsSelect create =
        (CreateTableAsSelect)
            parse("CREATE TABLE t PARTITIONED BY (p) STORED AS ORC AS SELECT 1 a, 2 p;");
    assertThat(create.partitionColumns()).containsExactly("p");
    assertThat(create.query().toString()).isEqualTo("SELECT 1 a, 2 p");
    assertThat(((FunctionStatement.CreateMacro) parse("CREATE TEMPORARY MACRO m() (1 + 2)")).body())
        .isEqualTo("(1 + 2)");
  }

  @Test
  void tellsExplainAnalyzeFromExplainOfAnalyze() {
    assertThat(((Statement.Explain) parse("explain analyze extended SELECT 1")).modes())
        .containsExactly("ANALYZE", "EXTENDED");
    assertThat(parse("EXPLAIN ANALYZE TABLE t COMPUTE STATISTICS NOSCAN"))
        .isEqualTo(
            new Statement.Explain(
                List.of(),
                new DataStatement.Analyze(T, PartitionSpec.NONE, true),
                "ANALYZE TABLE t COMPUTE STATISTICS NOSCAN"));
  }

  @Test
  void readsPartitionValuesAsTheirCastsToString() {
    assertThat(
            alter(
                    "PARTITION (a=007, b=1.50BD, c='01', d=DATE '2024-01-05', e=TRUE, f=-1, G) CONCATENATE")
                .partition())
        .isEqualTo(
            new PartitionSpec(
                Map.of("a", "7", "b", "1.5", "c", "01", "d", "2024-01-05", "e", "true", "f", "-1"),
                List.of("g")));
  }

  @Test
  void tellsTheAlterationsThatStartAlikeApart() {
    assertThat(
            Stream.of(
                    "ADD COLUMNS (a INT)",
                    "ADD PARTITION (p=1)",
                    "ADD CONSTRAINT u UNIQUE (a) DISABLE",
                    "DROP COLUMN a",
                    "DROP IF EXISTS PARTITION (p<1)",
                    "DROP CONSTRAINT u",
                    "RENAME TO u",
                    "PARTITION (p=1) RENAME TO PARTITION (p=2)",
                    "PARTITION COLUMN (p INT)",
                    "NOT SKEWED",
                    "NOT SORTED")
                .map(rest -> alter(rest).alteration().getClass().getSimpleName()))
        .containsExactly(
            "AddColumns",
            "AddPartitions",
            "AddConstraint",
            "DropColumn",
            "DropPartitions",
            "DropConstraint",
            "Rename",
            "RenamePartition",
            "ChangePartitionColumn",
            "SetSkew",
            "NotSorted");
  }

  @Test
  void takesKeywordsThatAreNotReservedAsNames() {
    assertThat(((ShowStatement.DescribeTable) parse("DESC formatted")).table().table())
        .isEqualTo("formatted");
    assertThat(((ShowStatement.DescribeTable) parse("DESC `Db.T`")).table()).isEqualTo(T);
    assertThat(
            ((TableStatement.Create)
                    parse("CREATE TABLE t (check INT, comment STRING COMMENT 'x')"))
                .columns())
        .extracting(Column::name)
        .containsExactly("check", "comment");
  }

  @Test
  void doesNotReadTheArgumentsOfDfsAsSql() {
    assertThat(parse("dfs -cp /a/* 'two words' --x@y;"))
        .isEqualTo(new Statement.Dfs(List.of("-cp", "/a/*", "two words", "--x@y")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      SELEC 1 | line 1:0 cannot recognize input near 'SELEC' '1' '<EOF>'
      "" | line 1:0 cannot recognize input near '<EOF>' '<EOF>' '<EOF>'
      CREATE TABLE t (a WIDGET) | line 1:18 cannot recognize input near 'WIDGET' ')' '<EOF>' in column type
      CREATE TABLE t (date DATE) | line 1:16 cannot recognize input near 'date' 'DATE' ')' in column specification
      DROP TABLE t u | line 1:13 missing EOF at 'u' near 't'
      SELECT 1; SELECT 2 | line 1:8 missing EOF at ';' near '1'
      LOAD DATA INPATH 'x' TABLE t | line 1:21 mismatched input 'TABLE' expecting INTO near ''x''
      ALTER TABLE t DROP PARTITION (p=1e999999999) | line 1:32 the number is out of range
      """)
  void saysWhereTheSyntaxGoesWrong(String sql, String message) {
    assertThatThrownBy(() -> parse(sql))
        .isInstanceOfSatisfying(
            SkepException.class,
            e -> assertThat(e.hiveMessage()).isEqualTo("FAILED: ParseException " + message));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      MERGE INTO t USING u ON a = b | MERGE
      CREATE TRANSACTIONAL TABLE t (a INT) | transactional (ACID) tables
      CREATE TABLE t (a INT) STORED BY ICEBERG | storage handlers
      CREATE MATERIALIZED VIEW v AS SELECT 1 | materialized views
      START TRANSACTION | transactions
      SHOW LOCKS | locks
      GRANT SELECT ON t TO USER u | roles and grants
      RELOAD | RELOAD of hive.reloadable.aux.jars.path; use ADD JAR
      ALTER TABLE t PARTITION (p=1) COMPACT 'major' | compactions
      """)
  void refusesWhatSkepLacksByName(String sql, String feature) {
    assertThatThrownBy(() -> parse(sql))
        .isInstanceOf(SkepException.class)
        .hasMessageContaining("Skep does not support " + feature);
  }

  @Test
  void refusesDeepNestingBeforeTheStackOverflows() {
    assertThatThrownBy(() -> parse("CREATE TABLE t (a " + "ARRAY<".repeat(50_000)))
        .hasMessageContaining("nested more than 100 deep");
    assertThatThrownBy(() -> parse("SHOW PARTITIONS t WHERE " + "NOT (".repeat(50_000)))
        .hasMessageContaining("nested more than 300 deep");
  }

  @Test
  void failsOnlyWithItsOwnErrorsOnDamagedStatements() {
    List<String> statements =
        List.of(
            "CREATE TABLE t ( a INT DEFAULT f ( 1 ) , CONSTRAINT c FOREIGN KEY ( a ) REFERENCES u ( b ) DISABLE ) PARTITIONED BY ( p CHAR ( 1 ) ) SKEWED BY ( a ) ON ( ( 1 ) )",
            "ALTER TABLE d . t PARTITION ( p = 1 ) CHANGE a b STRUCT < x : INT > CHECK ( a ) COMMENT 'c' AFTER z CASCADE",
            "SHOW PARTITIONS t WHERE NOT ( a IN ( 1 , - 2 ) OR b BETWEEN 'x' AND 'y' ) ORDER BY a DESC LIMIT 3",
            "DESCRIBE FORMATTED t PARTITION ( p = 1 ) m . $ key $",
            "IMPORT EXTERNAL TABLE t PARTITION ( p = 1 ) FROM 'x' LOCATION 'y'");
    Random random = new Random(11);
    for (int round = 0; round < 5000; round++) {
      List<String> words =
          new ArrayList<>(List.of(statements.get(round % statements.size()).split(" ")));
      Collections.swap(words, random.nextInt(words.size()), random.nextInt(words.size()));
      String sql = String.join(" ", words.subList(0, 1 + random.nextInt(words.size())));
      Throwable failure = catchThrowable(() -> parse(sql));
      assertThat(failure == null || failure instanceof SkepException)
          .as("%s: %s", sql, failure)
          .isTrue();
    }
  }
}
