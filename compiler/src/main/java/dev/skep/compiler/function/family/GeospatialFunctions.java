package dev.skep.compiler.function.family;

import dev.skep.compiler.function.FunctionCall;
import dev.skep.compiler.function.FunctionDefinition;
import dev.skep.compiler.function.FunctionKind;
import dev.skep.compiler.function.Growth;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.spark.sql.types.BinaryType;

/**
 * The {@code st_*} functions: Esri's classes, as Hive 4.1 has them. Each is named for its class.
 */
final class GeospatialFunctions {
  private static final String PACKAGE = "org.apache.hadoop.hive.ql.udf.esri.";
  private static final int POINTS_IN_A_CIRCLE = 96;
  private static final String AGGREGATES = "Aggr_ConvexHull Aggr_Union";
  private static final String SCALARS =
      """
      Area AsBinary AsGeoJson AsJson AsShape AsText Bin BinEnvelope Boundary Buffer Centroid
      Contains ConvexHull CoordDim Crosses Difference Dimension Disjoint Distance EndPoint
      EnvIntersects Envelope Equals ExteriorRing GeodesicLengthWGS84 GeomCollection
      GeomFromGeoJson GeomFromJson GeomFromShape GeomFromText GeomFromWKB GeometryN GeometryType
      InteriorRingN Intersection Intersects Is3D IsClosed IsEmpty IsMeasured IsRing IsSimple
      Length LineFromWKB LineString M MLineFromWKB MPointFromWKB MPolyFromWKB MaxM MaxX MaxY MaxZ
      MinM MinX MinY MinZ MultiLineString MultiPoint MultiPolygon NumGeometries NumInteriorRing
      NumPoints Overlaps Point PointFromWKB PointN PointZ PolyFromWKB Polygon Relate SRID SetSRID
      StartPoint SymmetricDiff Touches Union Within X Y Z""";

  private GeospatialFunctions() {}

  static Stream<FunctionDefinition> definitions() {
    return Stream.concat(
        define(FunctionKind.SCALAR, SCALARS), define(FunctionKind.AGGREGATE, AGGREGATES));
  }

  private static Stream<FunctionDefinition> define(FunctionKind kind, String names) {
    return Arrays.stream(names.split("\\s"))
        .map("ST_"::concat)
        .map(
            name -> FunctionDefinition.ofClass(name.toLowerCase(Locale.ROOT), kind, PACKAGE + name))
        .map(GeospatialFunctions::measuring);
  }

  /** The classes parse their texts and geometries into an object for each point. */
  private static FunctionDefinition measuring(FunctionDefinition function) {
    Growth growth = Growth.times(function.name().equals("st_buffer") ? POINTS_IN_A_CIRCLE : 2);
    return function.withBuilder(
        (arguments, session) ->
            function
                .builder()
                .build(
                    new FunctionCall(function.name(), arguments, session)
                        .parsingItsText().arguments().stream()
                            .map(
                                value ->
                                    value.dataType() instanceof BinaryType
                                        ? growth.checked(function.name(), value)
                                        : value)
                            .toList(),
                    session));
  }
}
