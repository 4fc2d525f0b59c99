/** A one-node Hadoop cluster for tests. */
@NullMarked
package dev.skep.testcluster;

import org.jspecify.annotations.NullMarked;
