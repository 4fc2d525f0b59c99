package dev.skep.session;

import org.jspecify.annotations.Nullable;

/**
 * Whoever opened a session.
 *
 * @param owner the name that the transport established, which every later call must bear too; null
 *     if the transport carries none
 * @param user the name under which statements run
 * @param protocolVersion the agreed version of the client's protocol, kept for the gateway
 */
public record Client(@Nullable String owner, String user, String address, int protocolVersion) {}
