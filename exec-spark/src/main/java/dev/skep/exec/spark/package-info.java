/** The engine that runs plans on Spark, with its code generation and adaptive execution. */
@NullMarked
package dev.skep.exec.spark;

import org.jspecify.annotations.NullMarked;
