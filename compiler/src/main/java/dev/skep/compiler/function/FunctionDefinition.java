package dev.skep.compiler.function;

import dev.skep.api.state.SessionState;
import dev.skep.compiler.function.user.UserClass;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/**
 * A function by its lower-case name. Its builder is called once the arguments' types are known.
 *
 * <p>A built-in function is declared once, in the file of its family:
 *
 * <pre>
 * scalar("array_max", takes(ARRAY), call -&gt; new ArrayMax(call.get(0)))
 *     .withHelp("(array) - Returns the greatest element")
 * </pre>
 *
 * @param synonyms other names of the same function
 * @param help what follows the name in DESCRIBE FUNCTION, where Hive's library has no text; lines
 *     after the first are for EXTENDED
 * @param className that of the library's class that is the whole function, and that holds its help
 */
public record FunctionDefinition(
    String name,
    FunctionKind kind,
    Builder builder,
    List<String> synonyms,
    @Nullable String help,
    @Nullable String className) {
  /** Makes the expression for one call. */
  @FunctionalInterface
  public interface Builder {
    Expression build(List<Expression> arguments, SessionState session);
  }

  public FunctionDefinition(String name, FunctionKind kind, Builder builder) {
    this(name, kind, builder, List.of(), null, null);
  }

  /**
   * Defines a function. Its body receives the arguments after the signature has checked and
   * converted them.
   */
  public static FunctionDefinition of(
      String name,
      FunctionKind kind,
      Signature signature,
      Function<FunctionCall, Expression> body) {
    return new FunctionDefinition(
        name,
        kind,
        (arguments, session) ->
            body.apply(signature.bind(new FunctionCall(name, arguments, session))));
  }

  public static FunctionDefinition scalar(
      String name, Signature signature, Function<FunctionCall, Expression> body) {
    return of(name, FunctionKind.SCALAR, signature, body);
  }

  /** Defines a function by a library's class, which is loaded only when a statement needs it. */
  public static FunctionDefinition ofClass(String name, FunctionKind kind, String className) {
    return new FunctionDefinition(
        name,
        kind,
        (arguments, session) ->
            UserClass.load(className).define(name).builder().build(arguments, session),
        List.of(),
        null,
        className);
  }

  public FunctionDefinition withSynonyms(String... names) {
    return new FunctionDefinition(name, kind, builder, List.of(names), help, className);
  }

  public FunctionDefinition withBuilder(Builder other) {
    return new FunctionDefinition(name, kind, other, synonyms, help, className);
  }

  public FunctionDefinition withHelp(String text) {
    return new FunctionDefinition(name, kind, builder, synonyms, text, className);
  }

  /** The function under each of its names. */
  Stream<FunctionDefinition> underEachName() {
    List<String> names = Stream.concat(Stream.of(name), synonyms.stream()).toList();
    return names.stream()
        .map(
            own ->
                new FunctionDefinition(
                    own,
                    kind,
                    builder,
                    names.stream().filter(other -> !other.equals(own)).sorted().toList(),
                    help,
                    className));
  }
}
