package dev.skep.gateway.web.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.skep.session.history.Account;
import dev.skep.session.history.StatementSearch;
import dev.skep.session.history.StatementSnapshot;
import dev.skep.session.operation.OperationState;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** The query string of a search for statements. An empty value, as a form sends, counts as none. */
public final class SearchParameters {
  /** The state of the statements that are still stopping, which also have that of their end. */
  public static final String STOPPING = "stopping";

  private static final List<String> NAMES =
      List.of(
          "user", "tenant", "session", "table", "state", "text", "since", "until", "sort", "order",
          "limit", "offset");
  private static final int USUAL_LIMIT = 100;
  private static final int LARGEST_LIMIT = 1000;

  /** A date, or a date and a time, which is in UTC unless it has an offset. */
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendOptional(
              new DateTimeFormatterBuilder()
                  .appendLiteral('T')
                  .append(DateTimeFormatter.ISO_LOCAL_TIME)
                  .appendPattern("[XXX]")
                  .toFormatter(Locale.ROOT))
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private final Map<String, String> values = new LinkedHashMap<>();

  /**
   * @throws BadParameterException if a parameter is unknown, repeated or badly encoded
   */
  public SearchParameters(@Nullable String query) {
    for (String pair : StringUtils.split(requireNonNullElse(query, ""), '&')) {
      String name = StringUtils.substringBefore(pair, '=');
      if (!NAMES.contains(name)) {
        throw new BadParameterException(name, "is unknown; use " + String.join(", ", NAMES));
      }
      String value = decoded(name, StringUtils.substringAfter(pair, '=')).strip();
      if (!value.isEmpty() && values.put(name, value) != null) {
        throw new BadParameterException(name, "is given more than once");
      }
    }
  }

  private static String decoded(String name, String value) {
    try {
      return URLDecoder.decode(value, UTF_8);
    } catch (IllegalArgumentException e) {
      throw new BadParameterException(
          name, "has a % that is not followed by two hexadecimal digits");
    }
  }

  Map<String, String> values() {
    return Collections.unmodifiableMap(values);
  }

  /**
   * Returns the search among the accounts that the viewer may see.
   *
   * @throws BadParameterException if a value is not one of its parameter's
   */
  StatementSearch toSearch(Predicate<Account> visible) {
    StatementSearch.Key key =
        value("sort")
            .map(
                word ->
                    word.equalsIgnoreCase("started")
                        ? StatementSearch.Key.TIME
                        : constant("sort", word, StatementSearch.Key.values()))
            .orElse(StatementSearch.Key.TIME);
    return new StatementSearch(
        visible.and(
            account -> allows("user", account.user()) && allows("tenant", account.tenant())),
        condition(),
        time("since").orElse(Instant.MIN),
        key,
        value("order")
            .map(word -> constant("order", word, StatementSearch.Direction.values()))
            .orElse(key.usualDirection()),
        number("offset", 0, StatementSearch.LARGEST_OFFSET).orElse(0),
        number("limit", 1, LARGEST_LIMIT).orElse(USUAL_LIMIT),
        Integer.MAX_VALUE);
  }

  /** Returns the query string of the same search from another offset, if that may be asked for. */
  Optional<String> from(int offset) {
    Map<String, String> moved = new LinkedHashMap<>(values);
    moved.put("offset", String.valueOf(offset));
    return Optional.of(
            moved.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + URLEncoder.encode(entry.getValue(), UTF_8))
                .collect(Collectors.joining("&", "?", "")))
        .filter(query -> offset <= StatementSearch.LARGEST_OFFSET);
  }

  private Predicate<StatementSnapshot> condition() {
    Instant until = time("until").orElse(Instant.MAX);
    return Stream.of(
            value("table").map(SearchParameters::usesTable),
            value("state").map(SearchParameters::inStates),
            value("text").map(SearchParameters::hasText))
        .flatMap(Optional::stream)
        .reduce(
            statement ->
                statement.times().started().isBefore(until)
                    && allows("session", statement.sessionId()),
            Predicate::and);
  }

  private static Predicate<StatementSnapshot> usesTable(String typed) {
    String name = typed.replace("`", "").toLowerCase(Locale.ROOT);
    return statement ->
        statement.tables().stream()
            .anyMatch(table -> table.equals(name) || table.endsWith("." + name));
  }

  private static Predicate<StatementSnapshot> inStates(String words) {
    return Stream.of(words.split(",", -1))
        .map(String::strip)
        .map(SearchParameters::inState)
        .reduce(Predicate::or)
        .orElseThrow();
  }

  private static Predicate<StatementSnapshot> inState(String word) {
    if (word.equalsIgnoreCase(STOPPING)) {
      return StatementSnapshot::stopping;
    }
    OperationState state = constant("state", word, OperationState.values());
    return statement -> statement.state() == state;
  }

  private static Predicate<StatementSnapshot> hasText(String words) {
    Pattern text =
        Pattern.compile(words, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    return statement ->
        statement.id().equals(words)
            || text.matcher(requireNonNullElse(statement.text(), "")).find();
  }

  private boolean allows(String name, String actual) {
    return values.getOrDefault(name, actual).equals(actual);
  }

  private Optional<String> value(String name) {
    return Optional.ofNullable(values.get(name));
  }

  private Optional<Instant> time(String name) {
    try {
      // A plus sign that was not escaped arrives as a space.
      return value(name).map(text -> TIME.parse(text.replaceFirst("(T.*) ", "$1+"), Instant::from));
    } catch (DateTimeException e) {
      throw new BadParameterException(
          name, "must be a date or a time, such as 2027-01-31 or 2027-01-31T14:00:00Z");
    }
  }

  private Optional<Integer> number(String name, int least, int most) {
    return value(name)
        .map(
            text -> {
              int number = NumberUtils.toInt(text, -1);
              if (number < least || number > most) {
                throw new BadParameterException(
                    name, "must be a number from " + least + " to " + most);
              }
              return number;
            });
  }

  private static <E extends Enum<E>> E constant(String name, String word, E[] constants) {
    return Stream.of(constants)
        .filter(constant -> constant.name().equalsIgnoreCase(word))
        .findAny()
        .orElseThrow(
            () ->
                new BadParameterException(
                    name,
                    "must be one of "
                        + Stream.of(constants)
                            .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                            .collect(Collectors.joining(", "))));
  }
}
