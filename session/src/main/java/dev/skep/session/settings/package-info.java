/** SET, RESET and variables, and the one policy on what a client may set and see. */
@NullMarked
package dev.skep.session.settings;

import org.jspecify.annotations.NullMarked;
