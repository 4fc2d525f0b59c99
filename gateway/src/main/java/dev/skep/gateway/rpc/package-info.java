/** HiveServer2's TCLIService, from a request's bytes to its reply's, for any transport. */
@NullMarked
package dev.skep.gateway.rpc;

import org.jspecify.annotations.NullMarked;
