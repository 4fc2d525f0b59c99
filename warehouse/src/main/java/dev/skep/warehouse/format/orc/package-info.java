/** ORC files. */
@NullMarked
package dev.skep.warehouse.format.orc;

import org.jspecify.annotations.NullMarked;
