package dev.skep.integration.conformance;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * One statement of a case file.
 *
 * @param line where its header is, from 1
 * @param preamble the comments and blank lines before it
 */
record Block(int line, List<String> preamble, String header, String sql, AnswerText answer) {
  static final Pattern HEADER =
      Pattern.compile("statement|query|query ordered|contains .+|error( .+)?");

  enum Kind {
    STATEMENT,
    QUERY,
    CONTAINS,
    ERROR
  }

  Kind kind() {
    return Kind.valueOf(header.split(" ")[0].toUpperCase(Locale.ROOT));
  }

  /** The rest of the header: "ordered", a pattern or a fragment of a message. */
  String argument() {
    return header.contains(" ") ? header.substring(header.indexOf(' ') + 1) : "";
  }

  boolean isOrdered() {
    return header.equals("query ordered");
  }

  Block withAnswer(AnswerText newAnswer) {
    return new Block(line, preamble, header, sql, newAnswer);
  }
}
