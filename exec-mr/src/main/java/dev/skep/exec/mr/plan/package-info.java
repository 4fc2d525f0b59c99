/**
 * Lowers optimised Catalyst plans to stages: runs of operators that are cut only where rows must be
 * shuffled.
 */
@NullMarked
package dev.skep.exec.mr.plan;

import org.jspecify.annotations.NullMarked;
