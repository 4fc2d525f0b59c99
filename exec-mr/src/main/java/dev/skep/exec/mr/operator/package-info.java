/**
 * What tasks do to rows. Operators evaluate Catalyst's generated code and need no running Spark.
 */
@NullMarked
package dev.skep.exec.mr.operator;

import org.jspecify.annotations.NullMarked;
