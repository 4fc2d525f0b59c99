/** HiveQL's grammar of queries and INSERTs, by recursive descent. */
@NullMarked
package dev.skep.compiler.query;

import org.jspecify.annotations.NullMarked;
