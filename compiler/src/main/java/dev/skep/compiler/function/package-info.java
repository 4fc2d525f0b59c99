/** Hive's functions, operators and casts, as Catalyst expressions. */
@NullMarked
package dev.skep.compiler.function;

import org.jspecify.annotations.NullMarked;
