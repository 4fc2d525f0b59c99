package dev.skep.benchmarks.results;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.skep.benchmarks.answer.Agreement;
import dev.skep.benchmarks.results.SavedQuery.Verdict;
import dev.skep.benchmarks.timing.Markdown;
import dev.skep.benchmarks.timing.Measurement;
import dev.skep.benchmarks.timing.Statistics;
import dev.skep.benchmarks.tpc.Suite;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/** Saved runs side by side, as Markdown. A ratio is a peer's time over the subject's. */
public final class Scoreboard {
  private static final String MISSED = "**missed**";

  private final List<SavedQuery> queries;
  private final String subject;
  private final List<String> peers;
  private final List<String> servers;

  public Scoreboard(List<SavedQuery> saved, String subject, List<String> peers) {
    this.queries = saved.stream().filter(query -> query.servers().containsKey(subject)).toList();
    this.subject = subject;
    this.peers = peers;
    this.servers = Stream.concat(Stream.of(subject), peers.stream()).toList();
  }

  public boolean hasDisagreement() {
    return agreement(queries, peers).equals(Optional.of(Agreement.Level.DIFFERENT));
  }

  /**
   * Each suite summed up for each peer, every other query against its best peer, and what went
   * wrong.
   */
  public String summary() {
    List<List<String>> lines = new ArrayList<>();
    workloads()
        .forEach(
            (workload, members) -> {
              if (Stream.of(Suite.values()).anyMatch(suite -> workload.startsWith(suite + "_"))) {
                peers.forEach(peer -> lines.addAll(summedUp(workload, members, peer)));
              } else {
                members.forEach(query -> lines.add(againstBestPeer(query)));
              }
            });
    return table("Workload", lines)
        + Markdown.notes(queries.stream().flatMap(this::notes).toList());
  }

  /** A table for each workload, with all its queries. */
  public String details() {
    return workloads().entrySet().stream()
        .map(
            workload ->
                table(
                    workload.getKey(),
                    workload.getValue().stream().map(this::againstBestPeer).toList()))
        .collect(joining("\n"));
  }

  private Map<String, List<SavedQuery>> workloads() {
    return queries.stream().collect(groupingBy(SavedQuery::workload, LinkedHashMap::new, toList()));
  }

  private List<String> againstBestPeer(SavedQuery query) {
    OptionalDouble best = peers.stream().flatMapToDouble(peer -> query.median(peer).stream()).min();
    OptionalDouble ratio = Statistics.ratio(best, query.median(subject));
    Optional<Double> target = Targets.of(query);
    return line(
        query.name(),
        server -> query.servers().containsKey(server) ? Markdown.time(query.median(server)) : "",
        ratio,
        target,
        outcome(List.of(query), ratio, target),
        agreement(List.of(query), peers));
  }

  /** Sums up the queries that both servers completed, so that the two means are comparable. */
  private List<List<String>> summedUp(String workload, List<SavedQuery> all, String peer) {
    List<SavedQuery> both = all.stream().filter(query -> ratio(query, peer).isPresent()).toList();
    if (both.isEmpty()) {
      return List.of();
    }
    SavedQuery worst =
        Collections.min(
            both, Comparator.comparingDouble(query -> ratio(query, peer).orElseThrow()));
    return List.of(
        meanLine(
            "%s, geometric mean of %s".formatted(workload, both.size()),
            all,
            both,
            peer,
            Targets.ofMean(workload, peer)),
        meanLine(
            "%s, worst query (%s)".formatted(workload, worst.name()),
            all,
            List.of(worst),
            peer,
            Targets.ofWorstQuery(workload, peer)));
  }

  private List<String> meanLine(
      String title,
      List<SavedQuery> all,
      List<SavedQuery> counted,
      String peer,
      Optional<Double> target) {
    Function<String, OptionalDouble> mean =
        server ->
            Statistics.geometricMean(
                counted.stream().flatMapToDouble(query -> query.median(server).stream()));
    OptionalDouble ratio = Statistics.ratio(mean.apply(peer), mean.apply(subject));
    return line(
        title + ", against " + peer,
        server ->
            server.equals(subject) || server.equals(peer) ? Markdown.time(mean.apply(server)) : "",
        ratio,
        target,
        outcome(all, ratio, target),
        agreement(counted, List.of(peer)));
  }

  private OptionalDouble ratio(SavedQuery query, String peer) {
    return Statistics.ratio(query.median(peer), query.median(subject));
  }

  /**
   * A query that the subject failed is missing from the ratio, so it must not let a target pass.
   */
  private String outcome(List<SavedQuery> covered, OptionalDouble ratio, Optional<Double> target) {
    if (target.isEmpty()) {
      return "";
    }
    if (covered.stream().anyMatch(query -> query.failedOn(subject))) {
      return MISSED;
    }
    if (ratio.isEmpty()) {
      return "no peer";
    }
    return ratio.getAsDouble() >= target.get() ? "met" : MISSED;
  }

  private Optional<Agreement.Level> agreement(List<SavedQuery> covered, List<String> others) {
    return covered.stream()
        .flatMap(query -> query.verdicts(subject, others))
        .map(verdict -> verdict.agreement().level())
        .max(Comparator.naturalOrder());
  }

  private Stream<String> notes(SavedQuery query) {
    Stream<String> failures =
        servers.stream()
            .flatMap(
                server ->
                    Optional.ofNullable(query.servers().get(server))
                        .map(Measurement::failure)
                        .stream());
    Stream<String> differences =
        query
            .verdicts(subject, peers)
            .filter(verdict -> verdict.agreement().level() == Agreement.Level.DIFFERENT)
            .map(Scoreboard::describe);
    return Stream.concat(failures, differences)
        .map(note -> query.workload() + ", " + query.name() + ": " + note);
  }

  private static String describe(Verdict verdict) {
    return verdict.server()
        + " differs from "
        + verdict.reference()
        + ": "
        + verdict.agreement().detail();
  }

  private List<String> line(
      String title,
      Function<String, String> time,
      OptionalDouble ratio,
      Optional<Double> target,
      String outcome,
      Optional<Agreement.Level> agreement) {
    List<String> cells = new ArrayList<>(List.of(title));
    servers.forEach(server -> cells.add(time.apply(server)));
    cells.addAll(
        List.of(
            Markdown.ratio(ratio),
            target.map(Markdown::ratio).orElse(""),
            outcome,
            Markdown.answers(agreement)));
    return cells;
  }

  private String table(String title, List<List<String>> lines) {
    List<String> header = new ArrayList<>(List.of(title));
    servers.forEach(server -> header.add(server + " (ms)"));
    header.addAll(List.of("Ratio", "Target", "Outcome", "Answers"));
    return Markdown.table(header, lines);
  }
}
