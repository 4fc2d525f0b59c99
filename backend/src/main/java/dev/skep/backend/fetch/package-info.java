/** The fetch path: simple queries answered on the statement's own thread, with no job. */
@NullMarked
package dev.skep.backend.fetch;

import org.jspecify.annotations.NullMarked;
