/** The {@code dfs} commands, which are those of Hadoop's file system shell. */
@NullMarked
package dev.skep.backend.command.shell;

import org.jspecify.annotations.NullMarked;
