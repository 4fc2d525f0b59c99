package dev.skep.compiler.translate;

import static java.util.stream.Collectors.toSet;

import dev.skep.compiler.join.JoinSide;
import dev.skep.compiler.syntax.Token;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.jspecify.annotations.Nullable;

/** The tables, by alias, that a SELECT asks its joins to stream rather than hold. */
record StreamTableHint(Set<String> aliases) {
  private static final Pattern HINT = Pattern.compile("\\bstreamtable\\s*\\(([^)]*)\\)");

  static StreamTableHint of(@Nullable Token comment) {
    String text = comment == null ? "" : comment.text().toLowerCase(Locale.ROOT);
    return new StreamTableHint(
        HINT.matcher(text)
            .results()
            .flatMap(hint -> Arrays.stream(hint.group(1).split(",")))
            .map(alias -> alias.replace("`", "").strip())
            .collect(toSet()));
  }

  JoinHint forJoin(Input left, Input right) {
    if (names(right)) {
      return JoinSide.RIGHT.streamed();
    }
    return names(left) ? JoinSide.LEFT.streamed() : JoinHint.NONE();
  }

  private boolean names(Input input) {
    return input.columns().stream().map(Scope.Entry::table).anyMatch(aliases::contains);
  }
}
