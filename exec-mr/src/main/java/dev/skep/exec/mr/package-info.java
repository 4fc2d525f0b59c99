/**
 * The MapReduce engine. It plans a statement's stages, and runs each as a Hadoop job or, if it is
 * small, in the server.
 */
@NullMarked
package dev.skep.exec.mr;

import org.jspecify.annotations.NullMarked;
