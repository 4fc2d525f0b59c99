package dev.skep.session.settings;

import java.util.Arrays;

/** The prefixes that a name may have in {@code SET} and in <code>${...}</code>. */
enum Namespace {
  HIVEVAR("hivevar:"),
  HIVECONF("hiveconf:"),
  SYSTEM("system:"),
  ENV("env:"),
  METACONF("metaconf:"),
  NONE("");

  private final String prefix;

  Namespace(String prefix) {
    this.prefix = prefix;
  }

  static Namespace of(String name) {
    return Arrays.stream(values())
        .filter(namespace -> name.startsWith(namespace.prefix))
        .findFirst()
        .orElseThrow();
  }

  String strip(String name) {
    return name.substring(prefix.length());
  }

  String qualify(String name) {
    return prefix + name;
  }
}
