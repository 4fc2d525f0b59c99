package dev.skep.benchmarks.soak;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** What a well-behaved user does between two pauses. */
enum Activity {
  SHORT_QUERY(20),
  LOOK_UP(10),
  AGGREGATE(6),
  JOIN(5),
  SHUFFLE_JOIN(3),
  WINDOW(3),
  LARGE_FETCH(2),
  METADATA(6),
  APPEND_TO_SHARED(9),
  APPEND_TO_OWN(4),
  OVERWRITE_OWN(2),
  AUDIT_SHARED(1),
  CREATE_TABLE_AS(3),
  DDL(2),
  FAILING_WRITE(2),
  CANCELLED_WRITE(3),
  DROPPED_WRITE(3),
  DROPPED_FETCH(2),
  NEW_SESSION(10);

  private final int weight;

  Activity(int weight) {
    this.weight = weight;
  }

  private static final List<Activity> WEIGHTED =
      Arrays.stream(values())
          .flatMap(activity -> Collections.nCopies(activity.weight, activity).stream())
          .toList();

  static Activity any(Random random) {
    return WEIGHTED.get(random.nextInt(WEIGHTED.size()));
  }
}
