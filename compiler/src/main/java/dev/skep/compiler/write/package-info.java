/**
 * Compiles the writing half of INSERT and CTAS: checks, conversions, and the layout of rows over
 * tasks.
 */
@NullMarked
package dev.skep.compiler.write;

import org.jspecify.annotations.NullMarked;
