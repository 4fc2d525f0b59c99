/** The engines that Skep is compared with, other than those that speak HiveServer2's protocol. */
@NullMarked
package dev.skep.benchmarks.peers;

import org.jspecify.annotations.NullMarked;
