/** The guard that keeps memory which no account covers from filling the heap. */
@NullMarked
package dev.skep.backend.memory;

import org.jspecify.annotations.NullMarked;
