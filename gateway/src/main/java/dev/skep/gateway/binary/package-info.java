/**
 * Thrift's binary transport on Netty, with or without SASL. It moves whole messages and knows
 * nothing of their meaning.
 */
@NullMarked
package dev.skep.gateway.binary;

import org.jspecify.annotations.NullMarked;
