package dev.skep.benchmarks.soak;

import com.google.common.base.Throwables;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.client.StatementFailure;
import dev.skep.benchmarks.process.ServerProcess;
import dev.skep.benchmarks.soak.Tally.Count;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/** The threads that keep a server busy: its users, the careless one, and the killer of workers. */
final class Load {
  private final SoakPlan plan;
  private final InetSocketAddress address;
  private final Tally tally;
  private final Random seeds;
  private final WorkerKiller killer;
  private final CarelessUser careless;
  private final List<User> users = new ArrayList<>();

  /** The written tables, by a placement whose users see them. */
  private final ListMultimap<Placement, WrittenTable> written = ArrayListMultimap.create();

  private final List<Thread> threads = new ArrayList<>();
  private final CountDownLatch over = new CountDownLatch(1);

  Load(SoakPlan plan, ServerProcess server, Console console, Tally tally) {
    URI url = URI.create(server.url().substring("jdbc:".length()));
    this.plan = plan;
    this.address = new InetSocketAddress(url.getHost(), url.getPort());
    this.tally = tally;
    this.seeds = new Random(plan.seed());
    this.killer = new WorkerKiller(server, tally);
    this.careless = new CarelessUser(plan.runaways(), address, console, killer, newRandom(), tally);
  }

  void createTables() {
    createTables(List.of(Placement.SERVER, Placement.SPARK_WORKER));
    createTables(List.of(Placement.TENANT_WORKER));
  }

  private void createTables(List<Placement> sharingMetastore) {
    Placement home = sharingMetastore.get(0);
    Tables tables = new Tables();
    try (JdbcClient session = sessionIn(home)) {
      tables.create(session);
      written.putAll(home, tables.written());
      for (Placement placement : sharingMetastore) {
        for (String name : placement.wellBehavedUsers()) {
          User user =
              new User(name, placement, address, tables, newRandom(), tally, careless::isRunning);
          users.add(user);
          session.execute(user.ownTable().definition());
          written.put(home, user.ownTable());
        }
      }
    }
  }

  void start() {
    for (User user : users) {
      Random random = newRandom();
      repeat(
          () -> plan.thinkTime().multipliedBy(random.nextInt(50, 151)).dividedBy(100),
          () -> {
            Activity activity = Activity.any(random);
            killer.attempt(
                user.placement(), activity, Fault.FAILED_STATEMENT, () -> user.perform(activity));
            tally.count(Count.ACTIVITIES, activity);
          });
    }
    repeat(plan::runawayPause, careless::runNext);
    repeat(plan::killInterval, killer::killNext);
  }

  private void repeat(Supplier<Duration> pause, Runnable step) {
    Thread thread =
        new Thread(
            () -> {
              while (!Uninterruptibles.awaitUninterruptibly(over, pause.get())) {
                try {
                  step.run();
                } catch (RuntimeException e) {
                  tally.fault(Fault.BREAKDOWN, Throwables.getStackTraceAsString(e));
                }
              }
            },
            "load-" + threads.size());
    thread.setDaemon(true);
    threads.add(thread);
    thread.start();
  }

  /** Lets each thread finish what it is doing, and closes the sessions. */
  void stop() {
    over.countDown();
    threads.forEach(Uninterruptibles::joinUninterruptibly);
    users.forEach(User::close);
  }

  /** Compares every written table with its ledger. */
  void audit() {
    for (Placement home : written.keySet()) {
      try (JdbcClient session = sessionIn(home)) {
        for (WrittenTable table : written.get(home)) {
          table.outcomes().forEach(outcome -> tally.count(Count.WRITES, outcome));
          try {
            table.audit(session, tally);
          } catch (StatementFailure e) {
            tally.fault(Fault.FAILED_STATEMENT, "The last audit: " + e.getMessage());
          }
        }
      }
    }
  }

  private JdbcClient sessionIn(Placement placement) {
    return new Login(placement.wellBehavedUsers().get(0), placement, Route.DEFAULT).at(address);
  }

  private Random newRandom() {
    return new Random(seeds.nextLong());
  }
}
