package dev.skep.integration.conformance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A {@code .test} file, which can be written back with its comments in place. */
record CaseFile(Path path, List<Block> blocks, List<String> trailer) {
  static final String SUFFIX = ".test";
  private static final String RULE = "----";

  static CaseFile read(Path path) throws IOException {
    List<String> lines = readLines(path);
    List<Block> blocks = new ArrayList<>();
    int consumed = 0;
    int start = 0;
    while (start < lines.size()) {
      String header = lines.get(start);
      if (header.isBlank() || header.startsWith("#")) {
        start++;
        continue;
      }
      List<String> body =
          lines.stream().skip(start + 1).takeWhile(line -> !line.isBlank()).toList();
      List<String> sql = body.stream().takeWhile(line -> !line.equals(RULE)).toList();
      if (!Block.HEADER.matcher(header).matches() || sql.isEmpty()) {
        throw new IOException(
            path + ":" + (start + 1) + ": expected a header line and a statement");
      }
      AnswerText answer = new AnswerText(body.stream().skip(sql.size() + 1).toList());
      blocks.add(
          new Block(
              start + 1, lines.subList(consumed, start), header, String.join("\n", sql), answer));
      start += 1 + body.size();
      consumed = start;
    }
    return new CaseFile(path, blocks, lines.subList(consumed, lines.size()));
  }

  /** Lines as an editor shows them, whatever byte order mark and line ends it saved. */
  static List<String> readLines(Path path) throws IOException {
    return Files.readString(path).replaceFirst("^\uFEFF", "").lines().toList();
  }

  String name() {
    return path.getFileName().toString().replaceFirst(Pattern.quote(SUFFIX) + "$", "");
  }

  CaseFile withBlocks(List<Block> newBlocks) {
    return new CaseFile(path, newBlocks, trailer);
  }

  String text() {
    List<String> lines = new ArrayList<>();
    for (Block block : blocks) {
      lines.addAll(block.preamble());
      lines.add(block.header());
      lines.add(block.sql());
      if (!block.answer().lines().isEmpty()) {
        lines.add(RULE);
        lines.addAll(block.answer().lines());
      }
    }
    lines.addAll(trailer);
    return String.join("\n", lines) + "\n";
  }
}
