package dev.skep.benchmarks.timing;

import java.util.function.IntFunction;

/** A named query, whose text may depend on the round. Rounds count from 0, warm-up included. */
public record Query(String name, IntFunction<String> sqlInRound) {
  public static Query fixed(String name, String sql) {
    return new Query(name, round -> sql);
  }
}
