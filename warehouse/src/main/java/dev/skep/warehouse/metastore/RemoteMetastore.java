package dev.skep.warehouse.metastore;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.skep.api.backend.Cancellation;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.warehouse.hadoop.HadoopLogin;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.token.Token;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.transport.TTransportException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Metastore servers, reached over pooled Thrift connections. */
final class RemoteMetastore implements Metastore {
  private static final Logger LOG = LoggerFactory.getLogger(RemoteMetastore.class);

  private final Settings server;
  private final List<URI> uris;
  private final MetastoreConnector connector;
  private final Pool<MetastoreClient> pool;

  /** The server that last took a connection. */
  private volatile int preferred;

  private RemoteMetastore(Settings server, Configuration hadoopConf) {
    this.connector = new MetastoreConnector(server, hadoopConf);
    this.server = server;
    this.uris = server.get(MetastoreSettings.URIS);
    this.pool =
        new Pool<>(
            server, this::connect, client -> client.getInputProtocol().getTransport().close());
  }

  static RemoteMetastore open(Settings server, Configuration hadoopConf) {
    RemoteMetastore metastore = new RemoteMetastore(server, hadoopConf);
    metastore.read("reach the metastore", MetastoreClient::getVersion);
    return metastore;
  }

  @Override
  public <T> T read(String action, Call<T> call) {
    MetastoreClient client = pool.borrow(ConnectionWaits.ofRead());
    try {
      return callAndReturn(client, action, call);
    } catch (TTransportException stale) {
      LOG.info("Lost a metastore connection; reconnecting to {}", action);
    }
    try {
      return callAndReturn(pool.borrow(ConnectionWaits.ofRead()), action, call);
    } catch (TTransportException e) {
      throw SkepException.couldNot(action, e);
    }
  }

  @Override
  public void write(String action, Change change) {
    try {
      callAndReturn(
          borrowLive(),
          action,
          client -> {
            change.on(client);
            return true;
          });
    } catch (TTransportException e) {
      throw new OutcomeUnknownException(action, e);
    }
  }

  /**
   * Borrows a connection that is known to work. A write cannot be retried, so it must not be the
   * call that discovers that the server has restarted.
   */
  private MetastoreClient borrowLive() {
    MetastoreClient client = pool.borrow(ConnectionWaits.ofWrite());
    try {
      client.getVersion();
      return client;
    } catch (TException | RuntimeException stale) {
      pool.discard(client);
      return pool.borrow(ConnectionWaits.ofWrite());
    }
  }

  private <T> T callAndReturn(MetastoreClient client, String action, Call<T> call)
      throws TTransportException {
    boolean reusable = false;
    try {
      T result = call.on(client);
      reusable = true;
      return result;
    } catch (TTransportException e) {
      throw e;
    } catch (TException e) {
      // The metastore's own exceptions are Thrift structs, which are read completely and leave the
      // connection usable.
      reusable = e instanceof TBase<?, ?>;
      throw SkepException.couldNot(action, e);
    } finally {
      if (reusable) {
        pool.giveBack(client);
      } else {
        pool.discard(client);
      }
    }
  }

  private MetastoreClient connect(Cancellation cancellation) {
    int first = preferred;
    int attempts = server.get(MetastoreSettings.CONNECT_ATTEMPTS) * uris.size();
    for (int attempt = 1; ; attempt++) {
      int index = (first + attempt - 1) % uris.size();
      try {
        MetastoreClient client = connector.connect(uris.get(index));
        preferred = index;
        return client;
      } catch (TException | IOException e) {
        if (attempt == attempts) {
          throw SkepException.couldNot(
              "connect to the metastore at " + uris + " (hive.metastore.uris)", e);
        }
        if (attempt % uris.size() == 0) {
          pause(cancellation);
        }
      }
    }
  }

  private void pause(Cancellation cancellation) {
    CountDownLatch cancelled = new CountDownLatch(1);
    cancellation.onCancel(cancelled::countDown);
    if (Uninterruptibles.awaitUninterruptibly(
        cancelled, server.get(MetastoreSettings.CONNECT_DELAY))) {
      cancellation.throwIfCancelled();
    }
  }

  @Override
  public Optional<Token<?>> delegationToken(String user) throws IOException {
    if (!server.get(MetastoreSettings.SASL)) {
      return Optional.empty();
    }
    String renewer = HadoopLogin.user().getUserName();
    Token<?> token = new Token<>();
    token.decodeFromUrlString(
        read(
            "get a metastore token for " + user,
            client -> client.get_delegation_token(user, renewer)));
    return Optional.of(token);
  }

  @Override
  public boolean isServer() {
    return server.get(SharedMetastore.SECRET).isEmpty();
  }

  @Override
  public boolean isPrivate() {
    return false;
  }

  @Override
  public Map<String, String> share() {
    return Map.of();
  }

  @Override
  public void onSharedChange(Runnable action) {}

  @Override
  public void close() {
    pool.close();
  }
}
