package dev.skep.warehouse.metastore;

import static java.util.Objects.requireNonNull;

import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.Query;
import org.apache.hadoop.hive.metastore.ObjectStore;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.model.MDatabase;
import org.jspecify.annotations.Nullable;

/**
 * Hive 2.3's object store, with what later versions added and Skep needs. Hive makes one for each
 * thread.
 */
public class EmbeddedStore extends ObjectStore {
  private @Nullable PersistenceManager session;

  @Override
  public PersistenceManager getPersistenceManager() {
    session = super.getPersistenceManager();
    return session;
  }

  PersistenceManager session() {
    return requireNonNull(session);
  }

  PersistenceManagerFactory factory() {
    return session().getPersistenceManagerFactory();
  }

  /** Also changes the location, if one is given. */
  @Override
  public boolean alterDatabase(String name, Database database)
      throws MetaException, NoSuchObjectException {
    openTransaction();
    Query query = session().newQuery(MDatabase.class, "name == :name");
    query.setUnique(true);
    if (!(query.execute(name) instanceof MDatabase stored)) {
      throw new NoSuchObjectException("There is no database named " + name);
    }
    if (database.isSetLocationUri()) {
      stored.setLocationUri(database.getLocationUri());
    }
    return super.alterDatabase(name, database) && commitTransaction();
  }
}
