/** Compiles queries and writes to plans that any engine can run. */
@NullMarked
package dev.skep.compiler;

import org.jspecify.annotations.NullMarked;
