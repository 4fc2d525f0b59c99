/**
 * What comes before the first connection: settings, the data directory and logging. Each refusal is
 * one line that says what to do.
 */
@NullMarked
package dev.skep.gateway.startup;

import org.jspecify.annotations.NullMarked;
