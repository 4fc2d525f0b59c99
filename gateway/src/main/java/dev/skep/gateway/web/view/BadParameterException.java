package dev.skep.gateway.web.view;

/** A request's parameter cannot be understood. The message names it. */
public final class BadParameterException extends RuntimeException {
  private static final long serialVersionUID = 1;

  BadParameterException(String name, String problem) {
    super("The parameter " + name + " " + problem);
  }
}
