package dev.skep.warehouse.format.parquet;

import static java.util.stream.Collectors.toSet;

import dev.skep.warehouse.format.record.Blocks;
import dev.skep.warehouse.format.record.LargeRows;
import dev.skep.warehouse.format.record.Records;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;

/** Steps through the row groups of a Parquet file, and copies them column by column. */
final class ParquetRecords implements Records {
  private final ParquetFileReader file;
  private final List<ValueReader> columns;
  private final List<LeafColumn> leaves;
  private final Blocks rowGroups = new Blocks();

  /** The library demands converters, though it never calls them if values are pulled from it. */
  private final GroupConverter unusedConverter;

  private long leftInGroup;
  private long row = -1;

  ParquetRecords(ParquetFileReader file, List<ValueReader> columns) {
    this.file = file;
    this.columns = columns;
    leaves = ValueReaders.leaves(columns);
    unusedConverter =
        new DummyRecordConverter(file.getFileMetaData().getSchema()).getRootConverter();
    file.setRequestedSchema(leaves.stream().map(LeafColumn::descriptor).toList());
    Set<ColumnPath> read =
        leaves.stream().map(leaf -> ColumnPath.get(leaf.descriptor().getPath())).collect(toSet());
    file.getRowGroups().forEach(block -> admit(block, read));
    file.getRowGroups().stream()
        .filter(block -> block.getRowCount() > 0)
        .forEach(block -> rowGroups.add(block.getStartingPos(), block.getRowCount()));
  }

  private static void admit(BlockMetaData block, Set<ColumnPath> read) {
    List<ColumnChunkMetaData> chunks =
        block.getColumns().stream().filter(chunk -> read.contains(chunk.getPath())).toList();
    LargeRows.admit(
        chunks.stream().mapToLong(ColumnChunkMetaData::getTotalUncompressedSize).sum()
            / Math.max(1, block.getRowCount()));
    LargeRows.admitBlock(chunks.stream().mapToLong(ColumnChunkMetaData::getTotalSize).sum());
  }

  @Override
  public boolean appendNext(WritableColumnVector[] vectors) throws IOException {
    return appendSome(vectors, 1) == 1;
  }

  @Override
  public int appendSome(WritableColumnVector[] vectors, int most) throws IOException {
    if (leftInGroup == 0 && !nextGroup()) {
      return 0;
    }
    int count = (int) Math.min(most, leftInGroup);
    for (int column = 0; column < vectors.length; column++) {
      ValueReader reader = columns.get(column);
      for (int done = 0; done < count; done++) {
        reader.append(vectors[column]);
      }
    }
    leftInGroup -= count;
    row += count;
    return count;
  }

  private boolean nextGroup() throws IOException {
    PageReadStore pages = file.readNextFilteredRowGroup();
    if (pages == null) {
      return false;
    }
    FileMetaData metadata = file.getFileMetaData();
    ColumnReadStore group =
        new ColumnReadStoreImpl(
            pages, unusedConverter, metadata.getSchema(), metadata.getCreatedBy());
    leaves.forEach(leaf -> leaf.start(group));
    leftInGroup = pages.getRowCount();
    return true;
  }

  @Override
  public long blockOffset() {
    return rowGroups.blockOffset(row);
  }

  @Override
  public long rowOffset() {
    return rowGroups.rowOffset(row);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
