package dev.skep.gateway.startup;

import static java.util.stream.Collectors.joining;

import dev.skep.api.backend.Tenant;
import dev.skep.api.backend.Tenants;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.api.settings.TenantSettings;
import dev.skep.worker.Backends;
import dev.skep.worker.pool.TenantDefinition;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.security.UserGroupInformation;

/** Finds a user's tenant among the folders. A user is never told of a tenant that is not theirs. */
public final class TenantResolver implements Tenants {
  private final Settings server;
  private final TenantFolders folders;
  private final Backends backends;

  public TenantResolver(Settings server, TenantFolders folders, Backends backends) {
    this.server = server;
    this.folders = folders;
    this.backends = backends;
  }

  @Override
  public Tenant of(String user, String wanted) {
    List<TenantFolder> theirs =
        folders.current().stream()
            .filter(folder -> folder.lists(user, () -> groupsOf(user)))
            .toList();
    List<TenantFolder> candidates =
        wanted.isEmpty()
            ? theirs
            : theirs.stream().filter(folder -> folder.name().equalsIgnoreCase(wanted)).toList();
    if (candidates.size() > 1) {
      throw refusal(
          "%s belongs to several tenants (%s); choose one in the URL, as in jdbc:hive2://HOST:PORT/default?%s=%s"
              .formatted(
                  user,
                  candidates.stream().map(TenantFolder::name).collect(joining(", ")),
                  TenantSettings.TENANT.key(),
                  candidates.get(0).name()));
    }
    if (!candidates.isEmpty()) {
      return serve(candidates.get(0));
    }
    if (!wanted.isEmpty()) {
      throw refusal(user + " belongs to no tenant named " + wanted);
    }
    if (server.get(TenantSettings.REQUIRED)) {
      throw refusal(
          user + " belongs to no tenant, and " + TenantSettings.REQUIRED.key() + " is true");
    }
    return new Tenant("", server, backends.own());
  }

  @Override
  public Optional<Settings> settingsOf(String name) {
    return folders.validDefinitions().stream()
        .filter(tenant -> tenant.name().equals(name))
        .map(TenantDefinition::settings)
        .findAny();
  }

  private Tenant serve(TenantFolder folder) {
    if (folder instanceof TenantFolder.Faulty faulty) {
      throw refusal("The tenant " + faulty.name() + " cannot be served. " + faulty.fault());
    }
    TenantDefinition definition = ((TenantFolder.Valid) folder).definition();
    return new Tenant(definition.name(), definition.settings(), backends.of(definition));
  }

  /** Looks up the user's groups, which Hadoop caches for a few minutes. */
  private static Set<String> groupsOf(String user) {
    return UserGroupInformation.createRemoteUser(user).getGroupsSet();
  }

  private static SkepException refusal(String message) {
    return new SkepException(ErrorCode.REFUSED, message);
  }
}
