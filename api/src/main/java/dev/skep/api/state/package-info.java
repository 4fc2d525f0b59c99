/** A session as an immutable value, and the changes that statements make to it. */
@NullMarked
package dev.skep.api.state;

import org.jspecify.annotations.NullMarked;
