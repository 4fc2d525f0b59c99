/** Resolves the names in a query by Hive's rules, and builds the Catalyst plan that it means. */
@NullMarked
package dev.skep.compiler.translate;

import org.jspecify.annotations.NullMarked;
