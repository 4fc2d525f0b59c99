/** TRANSFORM: rows to lines of text, through a user's command, and back. */
@NullMarked
package dev.skep.compiler.script;

import org.jspecify.annotations.NullMarked;
