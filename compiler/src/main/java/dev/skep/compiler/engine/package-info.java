/** What an execution engine is given, and what it must do with it. */
@NullMarked
package dev.skep.compiler.engine;

import org.jspecify.annotations.NullMarked;
