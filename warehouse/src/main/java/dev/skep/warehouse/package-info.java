/** The entry to the warehouse, which joins the metastore, the listing and the commit. */
@NullMarked
package dev.skep.warehouse;

import org.jspecify.annotations.NullMarked;
