package dev.skep.gateway.web;

import dev.skep.gateway.web.view.SearchParameters;
import dev.skep.session.history.StatementSearch;
import dev.skep.session.operation.OperationState;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The choices of the form that searches statements, with those of the present search selected. */
record SearchForm(boolean searching, List<Option> states, List<Option> sorts, List<Option> orders) {
  /** One entry of a menu. */
  record Option(String value, String label, boolean selected) {}

  static SearchForm of(Map<String, String> search) {
    Stream<String> states =
        Stream.concat(names(OperationState.values()), Stream.of(SearchParameters.STOPPING));
    return new SearchForm(
        !search.isEmpty(),
        options(states, search.get("state")),
        options(names(StatementSearch.Key.values()), search.get("sort")),
        options(names(StatementSearch.Direction.values()), search.get("order")));
  }

  private static Stream<String> names(Enum<?>[] constants) {
    return Stream.of(constants).map(constant -> constant.name().toLowerCase(Locale.ROOT));
  }

  /** A value that was typed into the address, such as a list of states, is added to the menu. */
  private static List<Option> options(Stream<String> values, @Nullable String chosen) {
    return Stream.concat(
            values, Stream.ofNullable(chosen).map(value -> value.toLowerCase(Locale.ROOT)))
        .distinct()
        .map(value -> new Option(value, label(value), value.equalsIgnoreCase(chosen)))
        .toList();
  }

  private static String label(String value) {
    return switch (value) {
      case "cpu" -> "CPU";
      case "asc" -> "Ascending";
      case "desc" -> "Descending";
      case SearchParameters.STOPPING -> "Still stopping";
      default -> DisplayFormats.words(value);
    };
  }
}
