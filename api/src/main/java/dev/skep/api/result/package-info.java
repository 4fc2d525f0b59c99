/** Result rows in column batches, in the form in which clients receive them. */
@NullMarked
package dev.skep.api.result;

import org.jspecify.annotations.NullMarked;
