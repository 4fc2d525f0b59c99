/**
 * Runs jobs in Hadoop's local job runner. That was written for one job in a short-lived JVM; the
 * classes here make it quick, stoppable and free of leaks in a server.
 */
@NullMarked
package dev.skep.exec.mr.job.local;

import org.jspecify.annotations.NullMarked;
