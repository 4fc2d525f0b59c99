/** The statement pipeline of one JVM: parse, compile, run on an engine, commit. */
@NullMarked
package dev.skep.backend;

import org.jspecify.annotations.NullMarked;
