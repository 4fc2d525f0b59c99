/** Rows as text: delimited, CSV, JSON and regular expressions. */
@NullMarked
package dev.skep.warehouse.format.text;

import org.jspecify.annotations.NullMarked;
