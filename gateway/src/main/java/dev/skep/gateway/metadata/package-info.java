/** The answers to the nine metadata calls, in JDBC's shapes. */
@NullMarked
package dev.skep.gateway.metadata;

import org.jspecify.annotations.NullMarked;
