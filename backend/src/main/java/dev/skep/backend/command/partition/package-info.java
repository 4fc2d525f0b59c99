/** Chooses partitions by the clauses that users type, and adds, drops, moves and repairs them. */
@NullMarked
package dev.skep.backend.command.partition;

import org.jspecify.annotations.NullMarked;
