package dev.skep.compiler.function.runtime;

import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Comparators;
import java.io.Serializable;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;

/**
 * The array functions that compare elements, for the elements that Catalyst cannot hash. Its
 * versions refuse maps, and for the others compare each element with every other.
 *
 * @param type that of the elements
 */
public record MapElements(DataType type) implements Serializable {
  public ArrayData distinct(ArrayData array) {
    Set<Optional<Object>> seen = newSet();
    return withKeys(array, seen::add);
  }

  public ArrayData intersect(ArrayData array, ArrayData other) {
    return distinct(withKeys(array, keys(other)::contains));
  }

  public ArrayData except(ArrayData array, ArrayData other) {
    return distinct(withKeys(array, Predicate.not(keys(other)::contains)));
  }

  public ArrayData remove(ArrayData array, Object value) {
    return withKeys(array, Predicate.not(only(value)::contains));
  }

  public int position(ArrayData array, Object value) {
    Set<Optional<Object>> wanted = only(value);
    return 1
        + Elements.indexes(array)
            .filter(index -> wanted.contains(keyAt(array, index)))
            .findFirst()
            .orElse(-1);
  }

  private ArrayData withKeys(ArrayData array, Predicate<Optional<Object>> kept) {
    return new Elements(type)
        .picked(array, Elements.indexes(array).filter(index -> kept.test(keyAt(array, index))));
  }

  private Set<Optional<Object>> keys(ArrayData array) {
    return Elements.indexes(array)
        .mapToObj(index -> keyAt(array, index))
        .collect(toCollection(this::newSet));
  }

  private Set<Optional<Object>> only(Object value) {
    Set<Optional<Object>> keys = newSet();
    keys.add(keyOf(value));
    return keys;
  }

  private Set<Optional<Object>> newSet() {
    return new TreeSet<>(Comparators.emptiesFirst(new ComparisonKey(type).keyOrder()));
  }

  /** Empty for NULL. */
  private Optional<Object> keyAt(ArrayData array, int index) {
    return array.isNullAt(index) ? Optional.empty() : keyOf(array.get(index, type));
  }

  private Optional<Object> keyOf(Object value) {
    return Optional.of(new ComparisonKey(type).comparisonKey(value));
  }
}
