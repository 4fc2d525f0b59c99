package dev.skep.api.runtime;

import dev.skep.api.state.SessionState;

/** For whom a thread or a connection is wanted. A {@link FairQueue} shares by user and session. */
public record Requester(String user, String session) {
  /** Stands for all work that belongs to no statement. */
  public static final Requester SERVER = new Requester("", "");

  public static Requester of(SessionState session) {
    return new Requester(session.user(), session.id());
  }

  /** Returns the requester of the calling thread's statement. */
  public static Requester current() {
    return CurrentStatement.find().map(CurrentStatement::requester).orElse(SERVER);
  }
}
