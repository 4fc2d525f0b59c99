/** Typed settings. Each is declared once, beside the code that reads it. */
@NullMarked
package dev.skep.api.settings;

import org.jspecify.annotations.NullMarked;
