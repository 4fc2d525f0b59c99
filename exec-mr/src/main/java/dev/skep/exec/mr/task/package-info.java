/**
 * The classes that Hadoop runs, and what the server sends them: programs, splits and the files
 * between jobs.
 */
@NullMarked
package dev.skep.exec.mr.task;

import org.jspecify.annotations.NullMarked;
