package dev.skep.warehouse.metastore;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.skep.api.backend.Cancellation;
import dev.skep.api.error.SkepException;
import dev.skep.api.launch.Threads;
import dev.skep.api.settings.AuxiliaryJars;
import dev.skep.api.settings.Settings;
import dev.skep.warehouse.files.ServerDirectories;
import dev.skep.warehouse.hadoop.Impersonation;
import java.lang.reflect.UndeclaredThrowableException;
import java.security.PrivilegedExceptionAction;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import javax.jdo.PersistenceManagerFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.AcidEventListener;
import org.apache.hadoop.hive.metastore.Deadline;
import org.apache.hadoop.hive.metastore.HiveMetaStore.HMSHandler;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * Hive's metastore handler in this process.
 *
 * <p>Calls run on threads of its own. The handler keeps a database session in each thread that
 * calls it and uses that thread's class loader, and an interrupt would close Derby's files.
 */
final class EmbeddedMetastore implements Metastore {
  private static final int DEADLOCK_ATTEMPTS = 5;
  private static final ThreadFactory THREADS = Threads.named("metastore");

  private final HMSHandler handler;
  private final ThriftHiveMetastore.Processor<ThriftHiveMetastore.Iface> processor;
  private final Optional<DerbyDatabase> derby;
  private final Optional<DroppedRows> droppedRows;
  private final long timeoutMillis;
  private final ClassLoader listenerClasses;
  private final Pool<ExecutorService> workers;
  private final Set<PersistenceManagerFactory> factories = ConcurrentHashMap.newKeySet();

  private final List<Runnable> sharedChangeActions = new CopyOnWriteArrayList<>();
  private @Nullable SharedMetastore shared;

  private EmbeddedMetastore(
      Settings server, HiveConf configuration, Optional<DerbyDatabase> derby) {
    this.droppedRows =
        derby
            .filter(database -> !EmptyDatabase.isCustomised(server))
            .map(database -> new DroppedRows(database.url()));
    if (droppedRows.isPresent()) {
      configuration.set(HandlerConfiguration.STORE, DerbyStore.class.getName());
    }
    try {
      this.handler = new EmbeddedHandler(configuration);
    } catch (TException e) {
      throw SkepException.couldNot("start the metastore", e);
    }
    this.processor = new ThriftHiveMetastore.Processor<>(handler);
    this.derby = derby;
    this.listenerClasses = new ListenerClassLoader(AuxiliaryJars.loader(server));
    this.timeoutMillis = server.get(MetastoreSettings.SOCKET_TIMEOUT).toMillis();
    this.workers =
        new Pool<>(server, cancellation -> Executors.newSingleThreadExecutor(THREADS), this::stop);
  }

  static EmbeddedMetastore open(
      Settings server, Configuration hadoopConf, ServerDirectories directories) {
    DerbyDatabase.configureEngine();
    String givenUrl = MetastoreHooks.jdbcUrl(server, hadoopConf);
    Optional<DerbyDatabase> derby =
        givenUrl.isEmpty()
            ? Optional.of(new DerbyDatabase(directories.metastore()))
            : Optional.empty();
    HiveConf configuration =
        HandlerConfiguration.of(
            server,
            hadoopConf,
            derby.map(DerbyDatabase::url).orElse(givenUrl),
            directories.warehouse());
    derby.ifPresentOrElse(
        database -> database.boot(parent -> EmptyDatabase.create(server, configuration, parent)),
        () -> MetastoreSchema.ensure(configuration));
    EmbeddedMetastore metastore = new EmbeddedMetastore(server, configuration, derby);
    try {
      metastore.write(
          "start the metastore",
          client -> {
            metastore.handler.init();
            // It would open connections of its own, to look for transaction tables that Skep does
            // not use.
            metastore.handler.getListeners().removeIf(AcidEventListener.class::isInstance);
          });
      metastore.droppedRows.ifPresent(DroppedRows::start);
      return metastore;
    } catch (RuntimeException e) {
      metastore.close();
      throw e;
    }
  }

  @Override
  public <T> T read(String action, Call<T> call) {
    try {
      return run(action, call, ConnectionWaits.ofRead());
    } catch (SkepException e) {
      if (!hasSqlState(e, "08")) {
        throw e;
      }
      // Derby shuts down after a grave error, such as a full disk, and the next connection boots
      // it.
      return run(action, call, ConnectionWaits.ofRead());
    }
  }

  private <T> T run(String action, Call<T> call, Cancellation cancellation) {
    UserGroupInformation caller = Impersonation.current();
    ExecutorService worker = workers.borrow(cancellation);
    try {
      for (int attempt = 1; ; attempt++) {
        try {
          return Uninterruptibles.getUninterruptibly(
              worker.submit(() -> invokeAs(caller, action, call)));
        } catch (ExecutionException e) {
          Throwable failure = requireNonNullElse(e.getCause(), e);
          if (attempt == DEADLOCK_ATTEMPTS || !hasSqlState(failure, "40")) {
            throw SkepException.couldNot(action, failure);
          }
        }
      }
    } finally {
      workers.giveBack(worker);
    }
  }

  @Override
  public void write(String action, Change change) {
    try {
      run(
          action,
          client -> {
            change.on(client);
            return true;
          },
          ConnectionWaits.ofWrite());
    } catch (SkepException e) {
      throw hasSqlState(e, "08") ? new OutcomeUnknownException(action, e) : e;
    }
  }

  /** Switches to the caller's identity for each call, because all users share the threads. */
  private <T> T invokeAs(UserGroupInformation caller, String action, Call<T> call)
      throws Exception {
    try {
      return caller.doAs((PrivilegedExceptionAction<T>) () -> invoke(action, call));
    } catch (UndeclaredThrowableException e) {
      throw e.getCause() instanceof TException declared ? declared : e;
    }
  }

  private <T> T invoke(String action, Call<T> call) throws TException {
    Thread.currentThread().setContextClassLoader(listenerClasses);
    Deadline.registerIfNot(timeoutMillis);
    Deadline.startTimer(action);
    try {
      return call.on(new HandlerClient(processor, handler));
    } finally {
      Deadline.stopTimer();
      // Some of the handler's methods fail with their transaction open.
      if (HMSHandler.getRawStore() instanceof EmbeddedStore store) {
        store.rollbackTransaction();
        factories.add(store.factory());
        if (store instanceof DerbyStore own && own.takeLeftRows()) {
          droppedRows.ifPresent(DroppedRows::noteMore);
        }
      }
    }
  }

  /** Class 40 is a transaction that the database rolled back, and class 08 a lost connection. */
  private static boolean hasSqlState(Throwable failure, String stateClass) {
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(
            cause ->
                cause instanceof SQLException sql
                    && sql.getSQLState() != null
                    && sql.getSQLState().startsWith(stateClass));
  }

  private void stop(ExecutorService worker) {
    worker.execute(
        () -> Optional.ofNullable(HMSHandler.getRawStore()).ifPresent(store -> store.shutdown()));
    worker.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(worker);
  }

  @Override
  public boolean isServer() {
    return false;
  }

  @Override
  public boolean isPrivate() {
    return derby.isPresent();
  }

  @Override
  public synchronized Map<String, String> share() {
    if (shared == null) {
      shared = new SharedMetastore(client());
    }
    return shared.clientSettings();
  }

  @Override
  public ThriftHiveMetastore.Iface client() {
    return MetastoreProxy.of(this, () -> sharedChangeActions.forEach(Runnable::run));
  }

  @Override
  public void onSharedChange(Runnable action) {
    sharedChangeActions.add(action);
  }

  @Override
  public synchronized void close() {
    if (shared != null) {
      shared.close();
    }
    workers.close();
    droppedRows.ifPresent(DroppedRows::close);
    try {
      factories.forEach(PersistenceManagerFactory::close);
    } finally {
      derby.ifPresent(DerbyDatabase::shutDown);
    }
  }
}
