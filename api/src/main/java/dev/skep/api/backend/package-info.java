/** The boundary between sessions and whatever compiles and runs their statements. */
@NullMarked
package dev.skep.api.backend;

import org.jspecify.annotations.NullMarked;
