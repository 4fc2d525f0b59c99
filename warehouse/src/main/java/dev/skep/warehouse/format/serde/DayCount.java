package dev.skep.warehouse.format.serde;

import dev.skep.warehouse.format.record.Times;

/** The calendar in which a SerDe's writables count days. It matters only before 1582. */
enum DayCount {
  /** SerDes that go through {@code java.sql.Date} count as it does. */
  HYBRID,
  /** Hive's binary SerDes store the count untouched, and Hive 4's count is proleptic. */
  PROLEPTIC;

  int dayFrom(int stored) {
    return this == HYBRID ? Times.dayFromHybrid(stored) : stored;
  }

  int dayTo(int day) {
    return this == HYBRID ? Times.dayToHybrid(day) : day;
  }

  long microsFrom(long stored) {
    return this == HYBRID ? Times.microsFromHybrid(stored) : stored;
  }

  long microsTo(long micros) {
    return this == HYBRID ? Times.microsToHybrid(micros) : micros;
  }
}
