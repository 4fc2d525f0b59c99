/** Errors as Hive's clients know them: a vendor code, an SQLSTATE and a message. */
@NullMarked
package dev.skep.api.error;

import org.jspecify.annotations.NullMarked;
