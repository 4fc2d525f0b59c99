/**
 * Plain Java methods that generated code calls where Spark's own would answer otherwise than Hive.
 * A null result is SQL's NULL.
 */
@NullMarked
package dev.skep.compiler.function.runtime;

import org.jspecify.annotations.NullMarked;
