/** Queries and writes: choosing an engine, running them, and committing what they staged. */
@NullMarked
package dev.skep.backend.query;

import org.jspecify.annotations.NullMarked;
