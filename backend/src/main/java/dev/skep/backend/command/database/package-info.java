/** The statements about one database. */
@NullMarked
package dev.skep.backend.command.database;

import org.jspecify.annotations.NullMarked;
