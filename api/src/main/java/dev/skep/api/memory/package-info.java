/**
 * Accounts for the heap that statements hold. An operator grows a {@link
 * dev.skep.api.memory.Reservation} in its statement's {@link dev.skep.api.memory.MemoryAccount},
 * and the JVM's {@link dev.skep.api.memory.MemoryLedger} keeps the accounts within their limits.
 */
@NullMarked
package dev.skep.api.memory;

import org.jspecify.annotations.NullMarked;
