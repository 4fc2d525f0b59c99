/** Runs any SerDe written for Hive, through its object inspectors. */
@NullMarked
package dev.skep.warehouse.format.serde;

import org.jspecify.annotations.NullMarked;
