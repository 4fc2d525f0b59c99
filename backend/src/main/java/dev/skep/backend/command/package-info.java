/** Runs the statements that are not queries. Each is a small class in the package of its family. */
@NullMarked
package dev.skep.backend.command;

import org.jspecify.annotations.NullMarked;
