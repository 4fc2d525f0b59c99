package dev.skep.gateway.rpc;

import static java.util.Objects.requireNonNull;

import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.gateway.metadata.JdbcType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hive.service.rpc.thrift.TCLIServiceConstants;
import org.apache.hive.service.rpc.thrift.TColumnDesc;
import org.apache.hive.service.rpc.thrift.TPrimitiveTypeEntry;
import org.apache.hive.service.rpc.thrift.TTableSchema;
import org.apache.hive.service.rpc.thrift.TTypeDesc;
import org.apache.hive.service.rpc.thrift.TTypeEntry;
import org.apache.hive.service.rpc.thrift.TTypeQualifierValue;
import org.apache.hive.service.rpc.thrift.TTypeQualifiers;

/** Describes result columns. Clients expect a primitive entry even for arrays, maps and structs. */
final class Schemas {
  private Schemas() {}

  static TTableSchema of(List<Column> columns) {
    List<TColumnDesc> described = new ArrayList<>();
    for (Column column : columns) {
      TColumnDesc description =
          new TColumnDesc(column.name(), typeOf(column.type()), described.size() + 1);
      description.setComment(column.comment());
      described.add(description);
    }
    return new TTableSchema(described);
  }

  private static TTypeDesc typeOf(HiveType type) {
    TPrimitiveTypeEntry entry = new TPrimitiveTypeEntry(JdbcType.of(type).thriftId());
    Map<String, TTypeQualifierValue> qualifiers = new HashMap<>();
    if (type instanceof HiveType.DecimalOf decimal) {
      qualifiers.put(
          TCLIServiceConstants.PRECISION, TTypeQualifierValue.i32Value(decimal.precision()));
      qualifiers.put(TCLIServiceConstants.SCALE, TTypeQualifierValue.i32Value(decimal.scale()));
    } else if (type instanceof HiveType.CharOf || type instanceof HiveType.VarcharOf) {
      qualifiers.put(
          TCLIServiceConstants.CHARACTER_MAXIMUM_LENGTH,
          TTypeQualifierValue.i32Value(requireNonNull(JdbcType.columnSize(type))));
    }
    if (!qualifiers.isEmpty()) {
      entry.setTypeQualifiers(new TTypeQualifiers(qualifiers));
    }
    return new TTypeDesc(List.of(TTypeEntry.primitiveEntry(entry)));
  }
}
