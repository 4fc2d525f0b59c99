/** Sessions: who has one, what it holds, and when it ends. */
@NullMarked
package dev.skep.session;

import org.jspecify.annotations.NullMarked;
