/** Spark's Catalyst as plain Java: factories for its nodes, and the thread state that it needs. */
@NullMarked
package dev.skep.compiler.catalyst;

import org.jspecify.annotations.NullMarked;
