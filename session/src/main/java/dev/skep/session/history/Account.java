package dev.skep.session.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;

/**
 * A user of a tenant. The history is shared out, and shown, by account.
 *
 * @param tenant empty for a user who belongs to none
 */
public record Account(String tenant, String user) {
  /** A name for its folder. It is a hash, since a user's name may hold anything. */
  String folderName() {
    return UUID.nameUUIDFromBytes((tenant + "/" + user).getBytes(UTF_8)).toString();
  }
}
