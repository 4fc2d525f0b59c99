/** Hive's data types, and the columns that carry them. */
@NullMarked
package dev.skep.api.type;

import org.jspecify.annotations.NullMarked;
