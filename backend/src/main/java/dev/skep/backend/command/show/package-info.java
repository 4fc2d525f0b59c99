/** SHOW and DESCRIBE, in the rows that Hive gives and that tools parse. */
@NullMarked
package dev.skep.backend.command.show;

import org.jspecify.annotations.NullMarked;
