/**
 * A long run of many users on one server, beside runaway statements, dropped sockets and killed
 * workers. It checks every answer and write, and that the server's resources stay level.
 */
@NullMarked
package dev.skep.benchmarks.soak;

import org.jspecify.annotations.NullMarked;
