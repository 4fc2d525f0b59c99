/** Gathers and edits the statistics that the metastore keeps. */
@NullMarked
package dev.skep.backend.command.statistics;

import org.jspecify.annotations.NullMarked;
