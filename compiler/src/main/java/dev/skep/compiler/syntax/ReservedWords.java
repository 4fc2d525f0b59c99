package dev.skep.compiler.syntax;

import java.util.Locale;
import java.util.Set;

/** The keywords that Hive 4.1 takes as names only in back quotes. */
final class ReservedWords {
  private static final Set<String> WORDS =
      Set.of(
          """
          ALL ALTER AND ARRAY AS AUTHORIZATION BETWEEN BIGINT BINARY BOOLEAN BOTH BY CASE CAST
          COLUMN COMMIT CONF CONSTRAINT CREATE CROSS CUBE CURRENT CURSOR DATABASE DATE DECIMAL DELETE
          DESCRIBE DISTINCT DOUBLE DROP ELSE END EXCHANGE EXISTS EXTENDED EXTERNAL FALSE FETCH FLOAT
          FOLLOWING FOR FOREIGN FROM FULL FUNCTION GRANT GROUP GROUPING HAVING IF IMPORT IN INNER
          INSERT INT INTEGER INTERSECT INTERVAL INTO IS JOIN LATERAL LEFT LIKE LOCAL MACRO MAP NOT
          NULL OF ON OR ORDER OUT OUTER OVER PARTITION PRIMARY RANGE REFERENCES REGEXP RIGHT RLIKE
          ROW ROWS SELECT SET SMALLINT TABLE THEN TIMESTAMP TO TRUE UNION UPDATE USING VALUES
          VARCHAR WHEN WHERE WINDOW WITH
          """
              .strip()
              .split("\\s+"));

  private ReservedWords() {}

  static boolean contains(String word) {
    return WORDS.contains(word.toUpperCase(Locale.ROOT));
  }
}
