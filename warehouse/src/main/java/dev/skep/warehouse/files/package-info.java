/** Hadoop's configuration and file systems, and the directories that belong to the server. */
@NullMarked
package dev.skep.warehouse.files;

import org.jspecify.annotations.NullMarked;
