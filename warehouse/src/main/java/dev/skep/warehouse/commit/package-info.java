/** Staged writes, and the commit that makes them visible all at once. */
@NullMarked
package dev.skep.warehouse.commit;

import org.jspecify.annotations.NullMarked;
