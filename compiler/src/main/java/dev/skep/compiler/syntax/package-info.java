/** HiveQL's tokens, and the tools that hand-written parsers read them with. */
@NullMarked
package dev.skep.compiler.syntax;

import org.jspecify.annotations.NullMarked;
