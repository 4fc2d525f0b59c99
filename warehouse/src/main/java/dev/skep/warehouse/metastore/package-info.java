/** Connections to a Hive metastore: embedded on Derby or another SQL database, or remote. */
@NullMarked
package dev.skep.warehouse.metastore;

import org.jspecify.annotations.NullMarked;
