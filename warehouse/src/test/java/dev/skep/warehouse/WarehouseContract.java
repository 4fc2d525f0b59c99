package dev.skep.warehouse;

import static dev.skep.warehouse.WarehouseUser.KEY;
import static dev.skep.warehouse.WarehouseUser.VALUE;
import static dev.skep.warehouse.WarehouseUser.definition;
import static dev.skep.warehouse.WarehouseUser.partitionOf;
import static dev.skep.warehouse.table.PartitionNames.DEFAULT_PARTITION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.catalog.Bucketing;
import dev.skep.api.catalog.Constraint;
import dev.skep.api.catalog.Constraint.Kind;
import dev.skep.api.catalog.Constraint.Trait;
import dev.skep.api.catalog.Database;
import dev.skep.api.catalog.StorageFormat;
import dev.skep.api.catalog.TableName;
import dev.skep.api.state.SessionChange;
import dev.skep.api.state.SessionState;
import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.warehouse.catalog.BasicStatistics;
import dev.skep.warehouse.catalog.ColumnStatistics;
import dev.skep.warehouse.catalog.Disposal;
import dev.skep.warehouse.catalog.KeyBound;
import dev.skep.warehouse.catalog.KeyBound.Comparison;
import dev.skep.warehouse.catalog.PartitionFilter;
import dev.skep.warehouse.catalog.session.SessionCatalog;
import dev.skep.warehouse.commit.ReadSet;
import dev.skep.warehouse.commit.StagedWrite;
import dev.skep.warehouse.table.Destination;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.StagedFile;
import dev.skep.warehouse.table.Storage;
import dev.skep.warehouse.table.Table;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds on every kind of metastore and file system. */
abstract class WarehouseContract {
  WarehouseUser client;
  SessionCatalog catalog;

  abstract Warehouse warehouse();

  @BeforeEach
  void connect() {
    client = WarehouseUser.of(warehouse());
    catalog = client.catalog();
  }

  @Test
  void databasesAreCreatedAlteredAndDropped() {
    Database sales =
        new Database("Sales", "money", null, "ann", Database.OwnerType.USER, Map.of("a", "1"));
    assertThat(catalog.database("sales")).isEmpty();
    catalog.createDatabase(sales);
    assertThat(catalog.databases()).contains("default", "sales");
    assertThatThrownBy(() -> catalog.createDatabase(sales))
        .hasMessage("Database sales already exists");

    Database altered =
        catalog
            .requireDatabase("SALES")
            .withOwner("staff", Database.OwnerType.ROLE)
            .withProperties(Map.of("b", "2"));
    catalog.alterDatabase(altered);
    assertThat(catalog.database("sales")).contains(altered);

    Table table =
        client.create(definition(Table.Kind.MANAGED).withName(new TableName("sales", "orders")));
    assertThat(catalog.tables("sales", List.of("absent", "ORDERS"))).containsExactly(table);
    assertThatThrownBy(() -> catalog.dropDatabase("sales")).hasMessageContaining("not empty");
    catalog.dropTable(table, Disposal.TRASH);
    assertThat(catalog.tableNames("sales")).isEmpty();
    catalog.dropDatabase("sales");
    assertThat(catalog.databases()).doesNotContain("sales");
    assertThat(client.exists(new Path(altered.location()))).isFalse();
  }

  @Test
  void tablesAndViewsComeBackAsDefined() {
    Storage storage =
        new Storage(
            List.of(
                new Column("id", HiveType.Primitive.INT, "größe"),
                new Column("tags", HiveType.parse("map<string,array<decimal(9,2)>>"))),
            null,
            StorageFormat.TEXT.withSerdeProperties(Map.of("field.delim", "\t")),
            new Bucketing(List.of("id"), List.of(new Bucketing.SortKey("id", false)), 4));
    Table created =
        client.create(
            definition(Table.Kind.EXTERNAL, KEY)
                .withStorage(storage)
                .withProperties(Map.of("comment", "it's")));
    assertThat(created.storage().withLocation(null)).isEqualTo(storage);
    assertThat(created.storage().path()).isEqualTo(catalog.defaultLocation(created));
    assertThat(created.kind()).isEqualTo(Table.Kind.EXTERNAL);
    assertThat(created.properties()).containsEntry("comment", "it's");
    assertThatThrownBy(() -> client.create(created)).hasMessageContaining("already exists");

    Table view =
        new Table(
            new TableName("default", "a_view"),
            Table.Kind.VIEW,
            "ann",
            0,
            new Storage(List.of(VALUE), null, new StorageFormat("", "", "", Map.of()), null),
            List.of(),
            Map.of(),
            new Table.ViewText("select *", "select value"));
    assertThat(client.create(view))
        .usingRecursiveComparison()
        .ignoringFields("createTime", "properties")
        .isEqualTo(view);
    assertThatThrownBy(() -> catalog.requireTable(new TableName("nowhere", "t")))
        .hasMessage("Table not found nowhere.t");
  }

  @Test
  void renamingATableTakesItsFilesAndLeavesNoClaim() {
    Table table = client.create(KEY);
    client.append(table, "a/1");
    Table renamed = table.withName(definition(Table.Kind.MANAGED).name());
    warehouse()
        .exclusively(
            catalog,
            table,
            new Cancellation(),
            () -> {
              catalog.alterTable(table, renamed);
              return true;
            });
    assertThat(catalog.table(table.name())).isEmpty();
    assertThat(client.exists(table.storage().path())).isFalse();
    assertThat(client.rows(client.reread(renamed))).containsExactly("a/1");
    assertThat(client.tree(client.reread(renamed))).containsExactly("k=a/000000_0");
  }

  @Test
  void onlyACascadeChangesThePartitionsColumns() {
    Table table = client.create(KEY);
    client.append(table, "a/1");
    Table wider =
        table.withStorage(table.storage().withColumns(List.of(VALUE, Column.ofString("b"))));
    catalog.alterTable(table, wider);
    assertThat(catalog.partition(table, List.of("a")).orElseThrow().storage().columns())
        .containsExactly(VALUE);
    Table widest =
        table.withStorage(
            table
                .storage()
                .withColumns(List.of(VALUE, Column.ofString("b"), Column.ofString("c"))));
    catalog.alterTableCascade(wider, widest);
    assertThat(catalog.partition(table, List.of("a")).orElseThrow().storage().columns())
        .isEqualTo(widest.storage().columns());
  }

  @Test
  void dropsDeleteOnlyTheFilesThatTheTableOwns() {
    Table managed = client.create(KEY, Column.ofString("j"));
    Table external = client.create(definition(Table.Kind.EXTERNAL));
    Table purged =
        client.create(
            definition(Table.Kind.EXTERNAL).withProperties(Map.of("external.table.purge", "TRUE")));
    client.append(managed, "a/x/1", "b/x/2");
    client.append(external, "1");
    catalog.dropPartitions(
        managed,
        catalog.partitions(managed, PartitionFilter.matching(managed, Map.of("k", "a"))),
        Disposal.TRASH);
    assertThat(client.tree(managed)).containsExactly("k=b/j=x/000000_0");
    Stream.of(managed, external, purged).forEach(table -> catalog.dropTable(table, Disposal.PURGE));
    assertThat(
            Stream.of(managed, external, purged)
                .map(table -> client.exists(table.storage().path())))
        .containsExactly(false, true, false);
  }

  @Test
  void partitionsAreRenamedAndExchanged() {
    Table source = client.create(KEY);
    Table target = client.create(KEY);
    client.append(source, "a/1", "b/2");
    catalog.renamePartition(
        source, catalog.partition(source, List.of("a")).orElseThrow(), List.of("c"));
    catalog.exchangePartitions(source, target, Map.of("k", "b"));
    assertThat(client.rows(source)).containsExactly("c/1");
    assertThat(client.rows(target)).containsExactly("b/2");
  }

  @Test
  void partitionValuesStayText() {
    Table table = client.create(KEY, new Column("n", HiveType.Primitive.INT));
    List<String> values =
        List.of(
            "a",
            "a ",
            "A",
            "a_c",
            "abc",
            "a%",
            "it's",
            "\" or k != \"",
            "a/b=c",
            "x:y",
            "\\",
            ".*",
            "2024-01-01",
            "日本");
    catalog.addPartitions(
        table, values.stream().map(value -> partitionOf(table, value, "1")).toList());
    for (String value : values) {
      assertThat(catalog.partitions(table, PartitionFilter.matching(table, Map.of("k", value))))
          .extracting(Partition::values)
          .containsExactly(List.of(value, "1"));
    }
    assertThat(catalog.partitionCount(table)).isEqualTo(values.size());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      int    | 1 02 2 10 -3                     | IN       | 2          | 02 2
      int    | 1 02 2 10 -3                     | AT_LEAST | 2          | 02 10 2
      int    | 1 2 oops                         | AT_MOST  | 1          | 1
      date   | 2023-12-31 2024-01-01 2024-02-01 | IN       | 2024-01-01 | 2024-01-01
      date   | 2023-12-31 2024-01-01 2024-02-01 | AT_MOST  | 2024-01-01 | 2023-12-31 2024-01-01
      date   | 2024-1-5 2024-01-05 2024-10-01   | IN       | 2024-01-05 | 2024-01-05 2024-1-5
      date   | 2024-1-5 2024-01-05 2024-10-01   | AT_MOST  | 2024-02-01 | 2024-01-05 2024-1-5
      string | a B c                            | IN       | B          | B
      string | a B c                            | AT_LEAST | a          | a c
      """)
  void boundsHideNoMatchAndNeverTheDefaultPartition(
      String type, String values, Comparison comparison, String bound, String matches) {
    List<String> expected =
        Stream.concat(Stream.of(matches.split(" ")), Stream.of(DEFAULT_PARTITION))
            .sorted()
            .toList();
    for (List<String> prefix : List.of(List.<String>of(), List.of("x"))) {
      Column key = new Column("p", HiveType.parse(type));
      Table table = prefix.isEmpty() ? client.create(key) : client.create(KEY, key);
      catalog.addPartitions(
          table,
          Stream.of((values + " " + DEFAULT_PARTITION).split(" "))
              .map(
                  value ->
                      partitionOf(
                          table,
                          Stream.concat(prefix.stream(), Stream.of(value)).toArray(String[]::new)))
              .toList());
      PartitionFilter filter =
          new PartitionFilter(
              List.of(new KeyBound("p", comparison, List.of(bound))),
              row -> expected.contains(row.get(prefix.size())));
      assertThat(catalog.partitions(table, filter))
          .extracting(partition -> partition.values().get(prefix.size()))
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"string", "int", "date"})
  void aLookUpOfOnePartitionConsidersNoOthers(String type) {
    Table table = client.create(new Column("p", HiveType.parse(type)));
    List<String> values =
        IntStream.range(10, 25)
            .mapToObj(day -> (type.equals("date") ? "2024-01-" : "") + day)
            .toList();
    catalog.addPartitions(table, values.stream().map(value -> partitionOf(table, value)).toList());
    Set<String> considered = new HashSet<>();
    PartitionFilter filter =
        new PartitionFilter(
            List.of(new KeyBound("p", Comparison.IN, List.of(values.get(7)))),
            row -> {
              considered.add(row.get(0));
              return row.get(0).equals(values.get(7));
            });
    assertThat(catalog.partitions(table, filter)).hasSize(1);
    assertThat(considered).isSubsetOf(values.get(7), DEFAULT_PARTITION);
  }

  @Test
  void constraintsSurviveChangesOfColumns() {
    Constraint primary =
        new Constraint("pk", Kind.PRIMARY_KEY, List.of("value"), null, null, Set.of(Trait.RELY));
    Constraint check =
        new Constraint(
            "ck", Kind.CHECK, List.of("value"), null, "value <> \"\"", Set.of(Trait.ENABLE));
    Table parent = catalog.createTable(definition(Table.Kind.MANAGED), List.of(check, primary));
    Constraint foreign =
        new Constraint(
            "fk",
            Kind.FOREIGN_KEY,
            List.of("value"),
            new Constraint.Reference(parent.name(), List.of("value")),
            null,
            Set.of());
    Table child = catalog.createTable(definition(Table.Kind.MANAGED), List.of(primary, foreign));
    assertThat(catalog.constraints(parent)).containsExactly(primary, check);
    assertThat(catalog.constraints(child)).containsExactly(primary, foreign);
    assertThat(catalog.foreignKeysTo(parent)).isEqualTo(Map.of(child.name(), List.of(foreign)));
    assertThat(parent.properties().keySet()).noneMatch(key -> key.startsWith("skep"));
    assertThatThrownBy(() -> catalog.addConstraints(parent, List.of(primary.withName("other"))))
        .hasMessageContaining("Primary key already exists");

    catalog.alterTable(
        parent, parent.withStorage(parent.storage().withColumns(List.of(Column.ofString("id")))));
    assertThat(catalog.constraints(parent))
        .containsExactly(primary.withColumns(List.of("id")), check.withColumns(List.of("id")));
    assertThat(catalog.constraints(child).get(1).parent().columns()).containsExactly("id");

    catalog.dropConstraint(parent, "CK");
    catalog.dropConstraint(child, "pk");
    assertThatThrownBy(() -> catalog.dropConstraint(parent, "ck"))
        .hasMessageContaining("does not exist");
    catalog.dropTable(parent, Disposal.PURGE);
    assertThat(catalog.constraints(child)).isEmpty();
  }

  @Test
  void everyKindOfConstraintStaysWithItsColumn() {
    Set<Trait> enforced = Set.of(Trait.ENABLE, Trait.RELY);
    List<Constraint> all =
        List.of(
            new Constraint("uk", Kind.UNIQUE, List.of("k", "value"), null, null, Set.of()),
            new Constraint("nn", Kind.NOT_NULL, List.of("value"), null, null, enforced),
            new Constraint("nn_k", Kind.NOT_NULL, List.of("k"), null, null, enforced),
            new Constraint("dc", Kind.DEFAULT, List.of("value"), null, "'X'", enforced),
            new Constraint("whole", Kind.CHECK, List.of(), null, "value <> k", enforced));
    Table table = catalog.createTable(definition(Table.Kind.MANAGED, KEY), all);
    Table namesake = catalog.createTable(definition(Table.Kind.MANAGED, KEY), all);
    assertThat(catalog.constraints(table)).isEqualTo(all);

    List<Column> wider = List.of(Column.ofString("first"), VALUE);
    catalog.alterTable(table, table.withStorage(table.storage().withColumns(wider)));
    assertThat(catalog.constraints(table)).isEqualTo(all);

    catalog.dropConstraint(table, "uk");
    assertThat(catalog.constraints(table)).isEqualTo(all.subList(1, all.size()));
    catalog.dropTable(table, Disposal.PURGE);
    assertThat(catalog.constraints(namesake)).isEqualTo(all);
  }

  @Test
  void columnStatisticsAreKeptAndLoseTheirMarkOnAWrite() {
    List<ColumnStatistics> figures =
        List.of(
            new ColumnStatistics(
                new Column("a", HiveType.Primitive.BOOLEAN),
                1,
                new ColumnStatistics.Booleans(2, 3)),
            new ColumnStatistics(
                new Column("b", HiveType.Primitive.INT),
                1,
                new ColumnStatistics.Integers(-1L, 5L, 3)),
            new ColumnStatistics(
                new Column("c", HiveType.Primitive.DOUBLE),
                4,
                new ColumnStatistics.Doubles(null, null, 0)),
            new ColumnStatistics(
                new Column("d", HiveType.parse("decimal(5,2)")),
                1,
                new ColumnStatistics.Decimals(new BigDecimal("-1.25"), new BigDecimal("9.75"), 2)),
            new ColumnStatistics(
                new Column("e", HiveType.Primitive.DATE),
                1,
                new ColumnStatistics.Dates(LocalDate.of(1960, 1, 1), LocalDate.of(2024, 2, 29), 2)),
            new ColumnStatistics(
                new Column("f", HiveType.Primitive.STRING),
                1,
                new ColumnStatistics.Strings(9, 4.5, 2)),
            new ColumnStatistics(
                new Column("g", HiveType.Primitive.BINARY),
                1,
                new ColumnStatistics.Binaries(9, 4.5)));
    List<Column> columns = figures.stream().map(ColumnStatistics::column).toList();
    for (List<String> values : List.of(List.<String>of(), List.of("x"))) {
      Table plain =
          values.isEmpty() ? definition(Table.Kind.MANAGED) : definition(Table.Kind.MANAGED, KEY);
      Table table = client.create(plain.withStorage(plain.storage().withColumns(columns)));
      String row = values.isEmpty() ? "1" : "x/1";
      Supplier<Map<String, String>> properties =
          () ->
              values.isEmpty()
                  ? client.reread(table).properties()
                  : catalog.partition(table, values).orElseThrow().properties();
      client.append(table, row);
      assertThat(BasicStatistics.accurateIn(properties.get()))
          .contains(new BasicStatistics(1, 2, OptionalLong.of(1)));
      catalog.setColumnStatistics(table, Map.of(values, figures));
      assertThat(
              catalog.columnStatistics(table, values, columns.stream().map(Column::name).toList()))
          .isEqualTo(figures);
      assertThat(properties.get().get(BasicStatistics.ACCURATE)).contains("COLUMN_STATS");
      client.append(table, row, row);
      assertThat(properties.get().get(BasicStatistics.ACCURATE)).doesNotContain("COLUMN_STATS");
      assertThat(BasicStatistics.accurateIn(properties.get()))
          .contains(new BasicStatistics(3, 6, OptionalLong.of(3)));
      catalog.dropTable(table, Disposal.PURGE);
    }
  }

  @Test
  void aDynamicOverwriteLeavesOtherPartitionsAlone() {
    Table table = client.create(KEY);
    client.append(table, "a/1", "b/2", "b/3", "c/4");
    client.overwrite(table, "b/5", "/6");
    client.append(table, "b/7");
    assertThat(client.rows(table))
        .containsExactly(DEFAULT_PARTITION + "/6", "a/1", "b/5", "b/7", "c/4");
    assertThat(client.tree(table))
        .containsExactly(
            "k=" + DEFAULT_PARTITION + "/000000_0",
            "k=a/000000_0",
            "k=b/000000_0",
            "k=b/000000_0_copy_1",
            "k=c/000000_0");
  }

  @Test
  void parallelWritersLoseNoRow() {
    Table table = client.create(KEY);
    ExecutorService threads = Executors.newFixedThreadPool(8);
    IntStream.range(0, 8)
        .mapToObj(
            i ->
                CompletableFuture.runAsync(
                    () -> {
                      WarehouseUser writer = WarehouseUser.of(warehouse());
                      writer.append(table, "shared/" + i, "own" + i + "/" + i);
                      writer.append(writer.create(KEY), "a/1");
                      assertThat(writer.rows(table)).contains("shared/" + i);
                    },
                    threads))
        .toList()
        .forEach(CompletableFuture::join);
    threads.shutdown();
    assertThat(client.rows(table)).hasSize(16).doesNotHaveDuplicates();
    assertThat(client.tree(table)).hasSize(16);
    assertThat(catalog.partition(table, List.of("shared")).orElseThrow().properties())
        .containsEntry("numRows", "8");
  }

  @Test
  void aNewTableAppearsWithItsData() {
    for (Table table :
        List.of(definition(Table.Kind.MANAGED), definition(Table.Kind.MANAGED, KEY))) {
      String row = table.isPartitioned() ? "a/1" : "1";
      try (StagedWrite write = client.stage(new Destination.NewTable(table))) {
        StagedFile file = client.file(write, row);
        assertThat(catalog.table(table.name())).isEmpty();
        write.commit(List.of(file), ReadSet.empty());
      }
      Table created = client.reread(table);
      assertThat(client.rows(created)).containsExactly(row);
      assertThat(created.ownsData()).isTrue();
      assertThat(created.properties().keySet()).noneMatch(key -> key.startsWith("skep"));
      assertThat(
              BasicStatistics.accurateIn(
                  client.snapshot(created).partitions().get(0).partition().properties()))
          .contains(new BasicStatistics(1, 2, OptionalLong.of(1)));
    }
  }

  @Test
  void temporaryTablesBelongToTheirSession() {
    Table permanent = client.create();
    Table temporary =
        client.create(definition(Table.Kind.TEMPORARY, KEY).withName(permanent.name()));
    client.append(temporary, "a/1");
    WarehouseUser later = client.next();
    assertThat(later.rows(later.reread(permanent))).containsExactly("a/1");
    assertThat(WarehouseUser.of(warehouse()).reread(permanent)).isEqualTo(permanent);

    later
        .catalog()
        .renamePartition(
            temporary,
            later.catalog().partition(temporary, List.of("a")).orElseThrow(),
            List.of("b"));
    Table renamed = temporary.withName(new TableName("default", "only_here"));
    later.catalog().alterTable(temporary, renamed);
    WarehouseUser last = later.next();
    assertThat(last.rows(renamed)).containsExactly("b/1");
    assertThat(last.reread(permanent)).isEqualTo(permanent);
    assertThat(last.catalog().tableNames("default")).contains("only_here");
    warehouse().release(last.session());
    assertThat(client.exists(temporary.storage().path())).isFalse();
  }

  /**
   * The session after statements that all began with its present state, in the order of their ends.
   */
  private WarehouseUser afterAll(WarehouseUser... statements) {
    SessionState state = statements[0].session();
    for (WarehouseUser statement : statements) {
      for (SessionChange change : statement.catalog().changes()) {
        state = change.applyTo(state);
      }
    }
    return WarehouseUser.of(warehouse(), state);
  }

  @Test
  void statementsThatChangeOneTemporaryTableAtOnceKeepEachOthersChanges() {
    Table table = client.create(definition(Table.Kind.TEMPORARY, KEY));
    client.append(table, "both/1", "gone/2");
    WarehouseUser first = client.next();
    WarehouseUser second = client.next();
    WarehouseUser third = client.next();
    WarehouseUser renamer = client.next();
    first.append(table, "a/3", "both/4");
    second.append(table, "b/5", "both/6");
    first.catalog().alterTable(table, table.withProperties(Map.of("first", "1")));
    third.catalog().alterTable(table, table.withProperties(Map.of("third", "3")));
    third
        .catalog()
        .dropPartitions(
            table,
            third.catalog().partitionsWithValues(table, List.of(List.of("gone"))),
            Disposal.PURGE);
    Table renamed = table.withName(new TableName("default", "renamed_meanwhile"));
    renamer.catalog().alterTable(table, renamed);

    WarehouseUser later = afterAll(second, renamer, third, first);
    assertThat(later.catalog().table(table.name())).isEmpty();
    assertThat(later.reread(renamed).properties()).isEqualTo(Map.of("first", "1", "third", "3"));
    assertThat(later.rows(renamed)).containsExactly("a/3", "b/5", "both/1", "both/4", "both/6");
    assertThat(later.catalog().partitionNames(renamed)).containsExactly("k=a", "k=b", "k=both");
    assertThat(later.catalog().partitions(renamed, PartitionFilter.ALL))
        .as("a row count is kept only where it is true")
        .extracting(partition -> partition.properties().get("numRows"))
        .containsExactly("1", "1", null);
  }

  @Test
  void aTemporaryTableIsNeitherRevivedNorReplacedNorRedefinedByAStatementThatMissedAChange() {
    Table table = client.create(definition(Table.Kind.TEMPORARY, KEY));
    WarehouseUser writer = client.next();
    WarehouseUser dropper = client.next();
    writer.append(table, "a/1");
    dropper.catalog().dropTable(table, Disposal.PURGE);
    assertThat(afterAll(dropper, writer).catalog().table(table.name())).isEmpty();

    WarehouseUser[] creators = {client.next(), client.next()};
    Table twin = definition(Table.Kind.TEMPORARY);
    Arrays.stream(creators).forEach(creator -> creator.create(twin));
    assertThatThrownBy(() -> afterAll(creators)).hasMessageContaining("already exists");

    WarehouseUser[] alterers = {client.next(), client.next()};
    for (int index = 0; index < alterers.length; index++) {
      List<Column> columns = List.of(WarehouseUser.VALUE, Column.ofString("added" + index));
      alterers[index]
          .catalog()
          .alterTable(table, table.withStorage(table.storage().withColumns(columns)));
    }
    assertThatThrownBy(() -> afterAll(alterers)).hasMessageContaining("run this one again");
  }
}
