/** What every file format implements, and the pieces that they share. */
@NullMarked
package dev.skep.warehouse.format.record;

import org.jspecify.annotations.NullMarked;
