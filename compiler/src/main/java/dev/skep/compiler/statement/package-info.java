/** Statements as immutable records, and the parsers that make them. A query stays text here. */
@NullMarked
package dev.skep.compiler.statement;

import org.jspecify.annotations.NullMarked;
