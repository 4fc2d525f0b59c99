package dev.skep.warehouse.commit;

import dev.skep.api.backend.Cancellation;
import dev.skep.warehouse.files.FileSystems;
import dev.skep.warehouse.files.ServerDirectories;
import dev.skep.warehouse.listing.FileLister;
import java.time.Duration;

/** What the parts of the commit share, for the life of the server. */
record CommitServices(
    FileSystems files,
    ServerDirectories directories,
    FileLister lister,
    Claims claims,
    Leases leases,
    Duration longestWait) {
  Patience patience(ControlFiles control, Cancellation cancellation) {
    return new Patience(control, longestWait, cancellation);
  }

  void sweep(ControlFiles control) {
    Staging.sweep(files, claims, control);
  }
}
