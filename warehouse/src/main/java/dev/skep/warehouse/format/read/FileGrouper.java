package dev.skep.warehouse.format.read;

import com.google.common.collect.Streams;
import dev.skep.api.catalog.StorageFormat;
import dev.skep.api.settings.Settings;
import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.warehouse.format.FileFormatKind;
import dev.skep.warehouse.format.Footers;
import dev.skep.warehouse.format.interop.TimeTypes;
import dev.skep.warehouse.format.record.Footer;
import dev.skep.warehouse.format.record.Kind;
import dev.skep.warehouse.format.record.Layout;
import dev.skep.warehouse.table.DataFile;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.PartitionFiles;
import dev.skep.warehouse.table.SparkTable;
import dev.skep.warehouse.table.Storage;
import dev.skep.warehouse.table.Table;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.orc.OrcFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Sorts the files of one table into the fewest scans that read them all correctly. */
public final class FileGrouper {
  private final Table table;
  private final List<VirtualColumn> virtualColumns;
  private final Settings settings;
  private final Configuration conf;
  private final Footers footers;

  /**
   * How a group of files is read. Spark's reader is used if there are options for it. If the route
   * is undecided, each task uses Spark's reader only for the files whose footers call for exactly
   * those options.
   */
  private record Route(
      LayoutReader scan,
      StructType dataSchema,
      @Nullable Map<String, String> sparkOptions,
      boolean undecided) {
    /** A route through Skep's own reader. */
    Route(LayoutReader scan) {
      this(scan, scan.dataSchema(), null, false);
    }
  }

  private record Schema(StorageFormat format, List<Column> columns) {}

  public FileGrouper(
      Table table,
      Set<VirtualColumn> wanted,
      Settings settings,
      Configuration conf,
      Footers footers) {
    this.table = table;
    this.virtualColumns = wanted.stream().sorted().toList();
    this.settings = settings;
    this.conf = conf;
    this.footers = footers;
  }

  public List<FileGroup> group(List<PartitionFiles> partitions, ScanCertainty certainty) {
    Map<Schema, List<PartitionFiles>> bySchema = new LinkedHashMap<>();
    SparkTable spark = SparkTable.of(table).orElse(null);
    for (PartitionFiles partition : partitions) {
      Storage recorded = table.isPartitioned() ? partition.partition().storage() : table.storage();
      Storage storage = spark == null ? recorded : spark.fileStorage();
      List<DataFile> files =
          partition.files().stream()
              .filter(file -> file.length() > 0)
              .filter(file -> spark == null || spark.includes(file, recorded.path()))
              .toList();
      if (!files.isEmpty()) {
        bySchema
            .computeIfAbsent(
                new Schema(storage.format(), storage.columns()), schema -> new ArrayList<>())
            .add(new PartitionFiles(partition.partition(), files));
      }
    }
    Map<Route, List<PartitionFiles>> routes = new LinkedHashMap<>();
    bySchema.forEach(
        (schema, members) ->
            route(schema, members, certainty)
                .forEach(
                    (route, routed) ->
                        routes.computeIfAbsent(route, unused -> new ArrayList<>()).addAll(routed)));
    return routes.entrySet().stream()
        .map(entry -> new FileGroup(format(entry.getKey()), entry.getValue(), certainty))
        .toList();
  }

  private Map<Route, List<PartitionFiles>> route(
      Schema schema, List<PartitionFiles> partitions, ScanCertainty certainty) {
    FileFormatKind formatKind = FileFormatKind.of(schema.format());
    LayoutReader scan = scan(schema);
    FileFormatKind.decoder(scan.layout());
    if (!formatKind.hasFooter()
        || !virtualColumns.isEmpty()
        || !scan.columns().stream().map(Column::type).allMatch(Kind::covers)) {
      return Map.of(new Route(scan), partitions);
    }
    List<DataFile> all =
        partitions.stream().flatMap(partition -> partition.files().stream()).toList();
    if (certainty == ScanCertainty.MAY_BE_PRUNED && !Footers.areCached(formatKind, all)) {
      return Map.of(
          new Route(scan, scan.dataSchema(), formatKind.usualSparkOptions(), true), partitions);
    }
    Map<DataFile, Footer> known = footers.of(formatKind, all);
    // A table has thousands of files and a few shapes, so shapes and routes are compared by
    // identity.
    Map<Route, List<PartitionFiles>> routes = new LinkedHashMap<>();
    IdentityHashMap<Footer.@Nullable Shape, List<PartitionFiles>> byShape = new IdentityHashMap<>();
    for (PartitionFiles partition : partitions) {
      for (DataFile file : partition.files()) {
        Footer footer = known.get(file);
        if (footer != null && footer.rows() == 0) {
          continue;
        }
        List<PartitionFiles> members =
            byShape.computeIfAbsent(
                footer == null || footer.hasLargeValues() ? null : footer.shape(),
                shape ->
                    routes.computeIfAbsent(
                        shape == null ? new Route(scan) : route(scan, shape),
                        route -> new ArrayList<>()));
        members.add(new PartitionFiles(partition.partition(), List.of(file)));
      }
    }
    routes.replaceAll((route, files) -> joined(files));
    return routes;
  }

  /** Joins neighbours that belong to one partition. */
  @SuppressWarnings("ReferenceEquality")
  private static List<PartitionFiles> joined(List<PartitionFiles> singles) {
    List<PartitionFiles> result = new ArrayList<>();
    List<DataFile> files = new ArrayList<>();
    for (int at = 0; at < singles.size(); at++) {
      Partition partition = singles.get(at).partition();
      files.addAll(singles.get(at).files());
      if (at + 1 == singles.size() || singles.get(at + 1).partition() != partition) {
        result.add(new PartitionFiles(partition, files));
        files.clear();
      }
    }
    return result;
  }

  private static Route route(LayoutReader scan, Footer.Shape shape) {
    LayoutReader whole =
        new LayoutReader(
            scan.layout().withColumns(scan.columns()), scan.columns(), scan.virtualColumns());
    return scan.sparkOptions(shape)
        .map(
            options ->
                new Route(
                    whole,
                    shape.mayHoldNanos()
                        ? whole.dataSchema()
                        : TimeTypes.microsColumns(whole.wholeColumns()),
                    options,
                    false))
        .orElse(new Route(scan));
  }

  /**
   * Hive reads a partition by the partition's own columns and converts them to the table's by
   * position, so a column added without CASCADE stays NULL. ORC and Avro go by the table's columns,
   * and Parquet by the table's names.
   */
  private LayoutReader scan(Schema schema) {
    List<Column> wanted = table.storage().columns();
    FileFormatKind formatKind = FileFormatKind.of(schema.format());
    boolean byTable =
        formatKind == FileFormatKind.AVRO
            && FileFormatKind.of(table.storage().format()) == FileFormatKind.AVRO;
    Layout layout =
        Layout.of(
            table,
            byTable
                ? table.storage()
                : table.storage().withFormat(schema.format()).withColumns(schema.columns()),
            settings);
    if (formatKind == FileFormatKind.ORC || layout.sparkSource().isPresent()) {
      return new LayoutReader(layout.withColumns(wanted), wanted, virtualColumns);
    } else if (formatKind == FileFormatKind.PARQUET) {
      return new LayoutReader(
          layout.withColumns(wanted.subList(0, Math.min(wanted.size(), schema.columns().size()))),
          wanted,
          virtualColumns);
    }
    Layout resolved = FileFormatKind.resolve(layout, conf);
    List<Column> stored = new ArrayList<>(FileFormatKind.columns(resolved, conf));
    List<Column> read = new ArrayList<>(wanted);
    for (int column = 0; column < Math.min(stored.size(), wanted.size()); column++) {
      HiveType own = stored.get(column).type();
      HiveType declared = wanted.get(column).type();
      // The caller converts the values, unless they nest differently.
      HiveType type =
          formatKind != FileFormatKind.CONTAINER || nestAlike(own, declared) ? own : declared;
      stored.set(column, new Column(stored.get(column).name(), type));
      read.set(column, new Column(wanted.get(column).name(), type));
    }
    return new LayoutReader(resolved.withColumns(stored), read, virtualColumns);
  }

  private static boolean nestAlike(HiveType one, HiveType other) {
    List<HiveType> ones = Kind.children(one);
    List<HiveType> others = Kind.children(other);
    return (ones.isEmpty() && others.isEmpty())
        || (one.getClass() == other.getClass()
            && Streams.zip(ones.stream(), others.stream(), FileGrouper::nestAlike)
                .allMatch(alike -> alike));
  }

  private static ScanFormat format(Route route) {
    LayoutReader scan = route.scan();
    if (route.sparkOptions() == null) {
      return new ScanFormat(new SkepFileFormat(scan), Map.of(), scan.dataSchema(), scan);
    }
    FileFormat spark =
        FileFormatKind.of(scan.layout().format()) == FileFormatKind.ORC
            ? new OrcFileFormat()
            : new ParquetFileFormat();
    return new ScanFormat(
        route.undecided() ? new FooterRoutedFormat(scan, spark) : spark,
        route.sparkOptions(),
        route.dataSchema(),
        scan);
  }
}
