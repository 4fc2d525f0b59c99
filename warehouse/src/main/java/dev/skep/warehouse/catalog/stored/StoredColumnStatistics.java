package dev.skep.warehouse.catalog.stored;

import com.google.common.collect.Lists;
import dev.skep.api.catalog.TableName;
import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.warehouse.catalog.ColumnStatistics;
import dev.skep.warehouse.catalog.ColumnStatistics.Binaries;
import dev.skep.warehouse.catalog.ColumnStatistics.Booleans;
import dev.skep.warehouse.catalog.ColumnStatistics.Dates;
import dev.skep.warehouse.catalog.ColumnStatistics.Decimals;
import dev.skep.warehouse.catalog.ColumnStatistics.Doubles;
import dev.skep.warehouse.catalog.ColumnStatistics.Integers;
import dev.skep.warehouse.catalog.ColumnStatistics.Strings;
import dev.skep.warehouse.catalog.ColumnStatistics.Summary;
import dev.skep.warehouse.metastore.Metastore;
import dev.skep.warehouse.table.Table;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import skep.hms.api.BinaryColumnStatsData;
import skep.hms.api.BooleanColumnStatsData;
import skep.hms.api.ColumnStatisticsData;
import skep.hms.api.ColumnStatisticsDesc;
import skep.hms.api.ColumnStatisticsObj;
import skep.hms.api.Date;
import skep.hms.api.DateColumnStatsData;
import skep.hms.api.Decimal;
import skep.hms.api.DecimalColumnStatsData;
import skep.hms.api.DoubleColumnStatsData;
import skep.hms.api.LongColumnStatsData;
import skep.hms.api.PartitionsStatsRequest;
import skep.hms.api.SetPartitionsStatsRequest;
import skep.hms.api.StringColumnStatsData;
import skep.hms.api.TableStatsRequest;
import skep.hms.api.TimestampColumnStatsData;

/** Reads and writes column statistics. */
final class StoredColumnStatistics {
  private final Metastore metastore;
  private final int batchSize;

  StoredColumnStatistics(Metastore metastore, int batchSize) {
    this.batchSize = batchSize;
    this.metastore = metastore;
  }

  List<ColumnStatistics> read(Table table, List<String> partitionValues, List<String> columns) {
    TableName name = table.name();
    List<String> wanted = columns.stream().map(column -> column.toLowerCase(Locale.ROOT)).toList();
    if (wanted.isEmpty()) {
      return List.of();
    }
    List<ColumnStatisticsObj> stored =
        metastore.read(
            "read the column statistics of " + name,
            client ->
                partitionValues.isEmpty()
                    ? client
                        .get_table_statistics_req(
                            new TableStatsRequest(name.database(), name.table(), wanted))
                        .getTableStats()
                    : client
                        .get_partitions_statistics_req(
                            new PartitionsStatsRequest(
                                name.database(),
                                name.table(),
                                wanted,
                                List.of(table.partitionName(partitionValues))))
                        .getPartStats()
                        .values()
                        .stream()
                        .flatMap(List::stream)
                        .toList());
    return stored.stream()
        .filter(column -> column.getStatsData().isSet())
        .sorted(Comparator.comparingInt(column -> wanted.indexOf(column.getColName())))
        .map(
            column ->
                decode(
                    new Column(column.getColName(), HiveType.parse(column.getColType())),
                    column.getStatsData()))
        .toList();
  }

  void write(Table table, Map<List<String>, List<ColumnStatistics>> statistics) {
    List<skep.hms.api.ColumnStatistics> all =
        statistics.entrySet().stream()
            .filter(entry -> !entry.getValue().isEmpty())
            .map(entry -> encode(table, entry.getKey(), entry.getValue()))
            .toList();
    // Metastore servers differ in what they need to be told with a batch.
    for (var batch : Lists.partition(all, metastore.isServer() ? 1 : batchSize)) {
      metastore.write(
          "store the column statistics of " + table.name(),
          client -> {
            if (batch.size() > 1) {
              client.set_aggr_stats_for(new SetPartitionsStatsRequest(new ArrayList<>(batch)));
            } else if (batch.get(0).getStatsDesc().isIsTblLevel()) {
              client.update_table_column_statistics(batch.get(0));
            } else {
              client.update_partition_column_statistics(batch.get(0));
            }
          });
    }
  }

  private static skep.hms.api.ColumnStatistics encode(
      Table table, List<String> partitionValues, List<ColumnStatistics> statistics) {
    ColumnStatisticsDesc target =
        new ColumnStatisticsDesc(
            partitionValues.isEmpty(), table.name().database(), table.name().table());
    if (!partitionValues.isEmpty()) {
      target.setPartName(table.partitionName(partitionValues));
    }
    return new skep.hms.api.ColumnStatistics(
        target,
        statistics.stream()
            .map(
                column ->
                    new ColumnStatisticsObj(
                        column.column().name(),
                        column.column().type().toString(),
                        encode(column.nulls(), column.summary())))
            .toList());
  }

  private static ColumnStatistics decode(Column column, ColumnStatisticsData data) {
    return switch (data.getSetField()) {
      case TIMESTAMP_STATS -> {
        // Older metastores keep the same seconds as the figures of an integer.
        TimestampColumnStatsData figures = data.getTimestampStats();
        yield new ColumnStatistics(
            column,
            figures.getNumNulls(),
            new Integers(
                figures.isSetLowValue() ? figures.getLowValue().getSecondsSinceEpoch() : null,
                figures.isSetHighValue() ? figures.getHighValue().getSecondsSinceEpoch() : null,
                figures.getNumDVs()));
      }
      case BOOLEAN_STATS -> {
        BooleanColumnStatsData figures = data.getBooleanStats();
        yield new ColumnStatistics(
            column,
            figures.getNumNulls(),
            new Booleans(figures.getNumTrues(), figures.getNumFalses()));
      }
      case LONG_STATS -> {
        LongColumnStatsData figures = data.getLongStats();
        yield new ColumnStatistics(
            column,
            figures.getNumNulls(),
            new Integers(
                figures.isSetLowValue() ? figures.getLowValue() : null,
                figures.isSetHighValue() ? figures.getHighValue() : null,
                figures.getNumDVs()));
      }
      case DOUBLE_STATS -> {
        DoubleColumnStatsData figures = data.getDoubleStats();
        yield new ColumnStatistics(
            column,
            figures.getNumNulls(),
            new Doubles(
                figures.isSetLowValue() ? figures.getLowValue() : null,
                figures.isSetHighValue() ? figures.getHighValue() : null,
                figures.getNumDVs()));
      }
      case DECIMAL_STATS -> {
        DecimalColumnStatsData figures = data.getDecimalStats();
        yield new ColumnStatistics(
            column,
            figures.getNumNulls(),
            new Decimals(
                decimal(figures.getLowValue()),
                decimal(figures.getHighValue()),
                figures.getNumDVs()));
      }
      case DATE_STATS -> {
        DateColumnStatsData figures = data.getDateStats();
        yield new ColumnStatistics(
            column,
            figures.getNumNulls(),
            new Dates(
                date(figures.getLowValue()), date(figures.getHighValue()), figures.getNumDVs()));
      }
      case STRING_STATS -> {
        StringColumnStatsData figures = data.getStringStats();
        yield new ColumnStatistics(
            column,
            figures.getNumNulls(),
            new Strings(figures.getMaxColLen(), figures.getAvgColLen(), figures.getNumDVs()));
      }
      case BINARY_STATS -> {
        BinaryColumnStatsData figures = data.getBinaryStats();
        yield new ColumnStatistics(
            column,
            figures.getNumNulls(),
            new Binaries(figures.getMaxColLen(), figures.getAvgColLen()));
      }
    };
  }

  private static ColumnStatisticsData encode(long nulls, Summary summary) {
    if (summary instanceof Booleans booleans) {
      return ColumnStatisticsData.booleanStats(
          new BooleanColumnStatsData(booleans.trues(), booleans.falses(), nulls));
    }
    if (summary instanceof Integers integers) {
      LongColumnStatsData figures = new LongColumnStatsData(nulls, integers.distinct());
      Optional.ofNullable(integers.min()).ifPresent(figures::setLowValue);
      Optional.ofNullable(integers.max()).ifPresent(figures::setHighValue);
      return ColumnStatisticsData.longStats(figures);
    }
    if (summary instanceof Doubles doubles) {
      // SQL databases have no NaN or infinity.
      DoubleColumnStatsData figures = new DoubleColumnStatsData(nulls, doubles.distinct());
      Optional.ofNullable(doubles.min()).filter(Double::isFinite).ifPresent(figures::setLowValue);
      Optional.ofNullable(doubles.max()).filter(Double::isFinite).ifPresent(figures::setHighValue);
      return ColumnStatisticsData.doubleStats(figures);
    }
    if (summary instanceof Decimals decimals) {
      DecimalColumnStatsData figures = new DecimalColumnStatsData(nulls, decimals.distinct());
      Optional.ofNullable(decimals.min())
          .map(StoredColumnStatistics::stored)
          .ifPresent(figures::setLowValue);
      Optional.ofNullable(decimals.max())
          .map(StoredColumnStatistics::stored)
          .ifPresent(figures::setHighValue);
      return ColumnStatisticsData.decimalStats(figures);
    }
    if (summary instanceof Dates dates) {
      DateColumnStatsData figures = new DateColumnStatsData(nulls, dates.distinct());
      Optional.ofNullable(dates.min())
          .ifPresent(day -> figures.setLowValue(new Date(day.toEpochDay())));
      Optional.ofNullable(dates.max())
          .ifPresent(day -> figures.setHighValue(new Date(day.toEpochDay())));
      return ColumnStatisticsData.dateStats(figures);
    }
    if (summary instanceof Strings strings) {
      return ColumnStatisticsData.stringStats(
          new StringColumnStatsData(
              strings.maxLength(), strings.averageLength(), nulls, strings.distinct()));
    }
    Binaries binaries = (Binaries) summary;
    return ColumnStatisticsData.binaryStats(
        new BinaryColumnStatsData(binaries.maxLength(), binaries.averageLength(), nulls));
  }

  private static Decimal stored(BigDecimal value) {
    return new Decimal((short) value.scale(), ByteBuffer.wrap(value.unscaledValue().toByteArray()));
  }

  private static @Nullable BigDecimal decimal(@Nullable Decimal stored) {
    return stored == null
        ? null
        : new BigDecimal(new BigInteger(stored.getUnscaled()), stored.getScale());
  }

  private static @Nullable LocalDate date(@Nullable Date stored) {
    return stored == null ? null : LocalDate.ofEpochDay(stored.getDaysSinceEpoch());
  }
}
