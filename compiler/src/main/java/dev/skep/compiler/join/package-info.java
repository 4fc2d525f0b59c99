/** Skep's choices for joins: which become map joins, and which prune partitions while they run. */
@NullMarked
package dev.skep.compiler.join;

import org.jspecify.annotations.NullMarked;
