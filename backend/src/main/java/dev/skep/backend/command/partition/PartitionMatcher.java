package dev.skep.backend.command.partition;

import dev.skep.api.catalog.Wildcards;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.backend.command.Columns;
import dev.skep.sql.lexer.Token;
import dev.skep.sql.tree.query.Term;
import dev.skep.warehouse.table.PartitionKey;
import dev.skep.warehouse.table.PartitionNames;
import dev.skep.warehouse.table.Table;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tests partitions' values against a condition, in the columns' types. A value that is not of its
 * type is null, and so satisfies neither a comparison nor its negation.
 */
public final class PartitionMatcher {
  /** For each comparison, the one that means the same with its operands swapped. */
  private static final Map<String, String> MIRRORED =
      Map.of(
          "=", "=", "==", "=", "!=", "!=", "<>", "!=", "<", ">", "<=", ">=", ">", "<", ">=", "<=");

  private final List<Column> keys;
  private final ErrorCode unknownColumn;

  private PartitionMatcher(List<Column> keys, ErrorCode unknownColumn) {
    this.keys = keys;
    this.unknownColumn = unknownColumn;
  }

  /** Hive's code for an unknown column differs from statement to statement. */
  public static Predicate<List<String>> compile(
      Table table, Term condition, ErrorCode unknownColumn) {
    return new PartitionMatcher(table.partitionColumns(), unknownColumn).yielding(true, condition);
  }

  /** Whether the condition only compares columns with constants, as {@link #compile} requires. */
  public static boolean isSimple(Term condition) {
    if (!(condition instanceof Term.Call call) || isFunction(call)) {
      return false;
    }
    List<Term> operands = call.arguments();
    if (Set.of("not", "and", "or").contains(call.name())) {
      return operands.stream().allMatch(PartitionMatcher::isSimple);
    }
    boolean isComparison = MIRRORED.containsKey(call.name());
    if (!isComparison
        && !Set.of("in", "between", "like", "isnull", "isnotnull").contains(call.name())) {
      return false;
    }
    Term column = operands.get(isComparison && isLiteral(operands.get(0)) ? 1 : 0);
    return column instanceof Term.Name name
        && name.path().size() == 1
        && operands.stream().filter(PartitionMatcher::isLiteral).count() == operands.size() - 1;
  }

  private static boolean isLiteral(Term term) {
    return term instanceof Term.Text || (term instanceof Term.Constant && !term.at().is("NULL"));
  }

  /** The test of whether a condition has the given truth value. */
  private Predicate<List<String>> yielding(boolean wanted, Term condition) {
    Term.Call call = (Term.Call) condition;
    List<Term> operands = call.arguments();
    return switch (call.name()) {
      case "not" -> yielding(!wanted, operands.get(0));
      case "and" -> combined(wanted, operands.stream().map(part -> yielding(wanted, part)));
      case "or" -> combined(!wanted, operands.stream().map(part -> yielding(wanted, part)));
      case "in" ->
          combined(
              !wanted,
              operands.stream()
                  .skip(1)
                  .map(value -> comparison(wanted, operands.get(0), "=", value)));
      case "between" ->
          combined(
              wanted,
              Stream.of(
                  comparison(wanted, operands.get(0), ">=", operands.get(1)),
                  comparison(wanted, operands.get(0), "<=", operands.get(2))));
      case "isnull" -> isDefault(wanted, operands);
      case "isnotnull" -> isDefault(!wanted, operands);
      default -> {
        String mirrored = MIRRORED.get(call.name());

        yield mirrored == null || operands.get(0) instanceof Term.Name
            ? comparison(wanted, operands.get(0), call.name(), operands.get(1))
            : comparison(wanted, operands.get(1), mirrored, operands.get(0));
      }
    };
  }

  private Predicate<List<String>> isDefault(boolean wanted, List<Term> operands) {
    int position = position(operands.get(0));
    return values -> values.get(position).equals(PartitionNames.DEFAULT_PARTITION) == wanted;
  }

  private static Predicate<List<String>> combined(
      boolean everyPart, Stream<Predicate<List<String>>> tests) {
    List<Predicate<List<String>>> parts = tests.toList();
    return everyPart
        ? values -> parts.stream().allMatch(part -> part.test(values))
        : values -> parts.stream().anyMatch(part -> part.test(values));
  }

  private Predicate<List<String>> comparison(
      boolean wanted, Term column, String operator, Term operand) {
    int position = position(column);
    String literal = literal(operand);
    if (operator.equals("like")) {
      Predicate<CharSequence> pattern = Wildcards.like(literal);
      return values -> pattern.test(values.get(position)) == wanted;
    }
    boolean namesDefault = literal.equals(PartitionNames.DEFAULT_PARTITION);
    if (namesDefault && !Set.of("=", "==", "!=", "<>").contains(operator)) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT, "Only '=' and '!=' are allowed for the default partition");
    }
    HiveType type =
        comparedAs(namesDefault ? HiveType.Primitive.STRING : keys.get(position).type());
    PartitionKey constant =
        PartitionKey.read(type, literal)
            .orElseThrow(
                () ->
                    new SkepException(
                        ErrorCode.INVALID_STATEMENT,
                        "Cannot convert to %s from string, value: %s".formatted(type, literal)));

    return values ->
        PartitionKey.read(type, values.get(position))
            .filter(value -> holds(operator, value.compareTo(constant)) == wanted)
            .isPresent();
  }

  /**
   * A constant that is too long for a VARCHAR must not be cut to fit, and so match another
   * partition.
   */
  private static HiveType comparedAs(HiveType type) {
    if (type instanceof HiveType.CharOf) {
      return new HiveType.CharOf(255);
    }
    return type instanceof HiveType.VarcharOf ? HiveType.Primitive.STRING : type;
  }

  private static boolean holds(String operator, int sign) {
    return switch (operator) {
      case "!=", "<>" -> sign != 0;
      case "<" -> sign < 0;
      case "<=" -> sign <= 0;
      case ">" -> sign > 0;
      case ">=" -> sign >= 0;
      default -> sign == 0;
    };
  }

  /** Whether it was typed as {@code name(...)}, and so may have any number of arguments. */
  private static boolean isFunction(Term.Call call) {
    return call.at().isName() && call.at().value().equalsIgnoreCase(call.name());
  }

  private static String literal(Term term) {
    if (term instanceof Term.Text text) {
      return text.value();
    }
    Token token = term.at();
    return token.kind() == Token.Kind.NUMBER
        ? token.plainNumber()
        : token.text().toLowerCase(Locale.ROOT);
  }

  private int position(Term term) {
    String column = ((Term.Name) term).part(0);
    int position = Columns.names(keys).indexOf(column);
    if (position < 0) {
      throw new SkepException(
          unknownColumn,
          "Column %s is not a partition key (possible column names are: %s)"
              .formatted(column, String.join(", ", Columns.names(keys))));
    }
    return position;
  }
}
