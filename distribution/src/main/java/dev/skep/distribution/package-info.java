/** What drives the whole product from outside: the demo, and Hive's own JDBC driver. */
@NullMarked
package dev.skep.distribution;

import org.jspecify.annotations.NullMarked;
