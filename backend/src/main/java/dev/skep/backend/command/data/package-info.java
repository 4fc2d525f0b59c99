/** The commands that put files into tables, take them out, or remove them. */
@NullMarked
package dev.skep.backend.command.data;

import org.jspecify.annotations.NullMarked;
