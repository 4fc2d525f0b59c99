/** Avro container files. */
@NullMarked
package dev.skep.warehouse.format.avro;

import org.jspecify.annotations.NullMarked;
