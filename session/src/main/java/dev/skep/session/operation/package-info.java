/** The life of one statement as its client sees it: state, queue, log and result cursor. */
@NullMarked
package dev.skep.session.operation;

import org.jspecify.annotations.NullMarked;
