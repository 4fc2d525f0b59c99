/**
 * Configures, submits, watches and kills a statement's Hadoop jobs. It knows nothing of what the
 * jobs compute.
 */
@NullMarked
package dev.skep.exec.mr.job;

import org.jspecify.annotations.NullMarked;
