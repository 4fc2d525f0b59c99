/** Runs jobs on a YARN cluster, with Skep's runtime shipped to the containers. */
@NullMarked
package dev.skep.exec.mr.job.yarn;

import org.jspecify.annotations.NullMarked;
