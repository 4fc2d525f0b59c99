package dev.skep.benchmarks.tpc;

import dev.skep.benchmarks.data.TableShape;
import java.util.List;

/**
 * One query of a {@link Suite}.
 *
 * @param tables those whose names occur in the text; an alias can add one that is not read
 */
public record SuiteQuery(String name, String sql, List<TableShape> tables) {}
