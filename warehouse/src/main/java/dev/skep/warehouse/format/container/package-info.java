/**
 * Files that hold opaque records: lines of text, and whatever an input or output format of Hadoop's
 * handles.
 */
@NullMarked
package dev.skep.warehouse.format.container;

import org.jspecify.annotations.NullMarked;
