/** The link between a statement and the threads that work for it. */
@NullMarked
package dev.skep.api.runtime;

import org.jspecify.annotations.NullMarked;
