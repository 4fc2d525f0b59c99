package dev.skep.session;

import dev.skep.session.operation.Operation;

/** An open operation, with the session that it belongs to. */
public record OwnedOperation(Session session, Operation operation) {}
