/** Queries and INSERTs as they were typed. Nothing here knows the catalog or Spark. */
@NullMarked
package dev.skep.compiler.query.tree;

import org.jspecify.annotations.NullMarked;
