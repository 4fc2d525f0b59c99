/** Creates and drops tables and views. */
@NullMarked
package dev.skep.backend.command.table;

import org.jspecify.annotations.NullMarked;
