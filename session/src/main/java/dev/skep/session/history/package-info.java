/** The records of statements, their files in the data directory, and the search among them. */
@NullMarked
package dev.skep.session.history;

import org.jspecify.annotations.NullMarked;
