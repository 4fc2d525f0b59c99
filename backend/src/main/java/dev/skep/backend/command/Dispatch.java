package dev.skep.backend.command;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;

/** Chooses a command by the class of a parsed record. */
public final class Dispatch<S, C> {
  private final Map<Class<?>, BiFunction<S, C, Command>> factories = new HashMap<>();

  public <T extends S> Dispatch<S, C> on(Class<T> type, BiFunction<T, C, Command> factory) {
    factories.put(type, (parsed, context) -> factory.apply(type.cast(parsed), context));
    return this;
  }

  public Command create(S parsed, C context) {
    BiFunction<S, C, Command> factory = factories.get(parsed.getClass());
    if (factory == null) {
      throw new IllegalArgumentException(parsed.getClass().getName() + " is not a command");
    }
    return factory.apply(parsed, context);
  }
}
