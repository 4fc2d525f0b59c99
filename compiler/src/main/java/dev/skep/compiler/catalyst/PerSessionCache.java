package dev.skep.compiler.catalyst;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.function.Function;
import org.apache.spark.sql.classic.SparkSession;

/**
 * A cache of values that refer to a Spark session. Weak keys would never let go of those, so the
 * entries of a stopped Spark context are removed when the next value is made.
 */
public final class PerSessionCache<K, V> {
  private final Function<K, SparkSession> sessionOf;
  private final LoadingCache<K, V> values;

  public PerSessionCache(int maxSize, Function<K, SparkSession> sessionOf, Function<K, V> maker) {
    this.sessionOf = sessionOf;
    this.values = Caffeine.newBuilder().maximumSize(maxSize).build(maker::apply);
  }

  public V get(K key) {
    V known = values.getIfPresent(key);
    if (known != null) {
      return known;
    }
    values.asMap().keySet().removeIf(old -> sessionOf.apply(old).sparkContext().isStopped());
    return values.get(key);
  }
}
