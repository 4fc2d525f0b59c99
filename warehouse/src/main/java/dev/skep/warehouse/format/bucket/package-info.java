/** Hive's bucket hashes, and which bucket a file holds. */
@NullMarked
package dev.skep.warehouse.format.bucket;

import org.jspecify.annotations.NullMarked;
