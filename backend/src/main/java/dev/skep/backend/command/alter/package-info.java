/** ALTER TABLE and ALTER VIEW. */
@NullMarked
package dev.skep.backend.command.alter;

import org.jspecify.annotations.NullMarked;
