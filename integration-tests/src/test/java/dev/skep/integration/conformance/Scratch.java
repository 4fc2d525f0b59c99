package dev.skep.integration.conformance;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The folders behind a case file's <code>${DATA}</code> and <code>${TMP}</code>. */
final class Scratch implements Closeable {
  private final Path root = Files.createTempDirectory("conformance").toRealPath();
  private final Path data = root.resolve("data");
  private final Path temporary = Files.createDirectory(root.resolve("tmp"));

  /** The server gets a copy of the data, so that it cannot damage the suite. */
  Scratch(CaseFile file) throws IOException {
    Path source = file.path().toRealPath().getParent().resolveSibling("data");
    if (Files.isDirectory(source)) {
      try (Stream<Path> tree = Files.walk(source, FileVisitOption.FOLLOW_LINKS)) {
        for (Path original : tree.filter(Files::isRegularFile).toList()) {
          Path copy = data.resolve(source.relativize(original));
          Files.createDirectories(copy.getParent());
          Files.write(copy, Files.readAllBytes(original));
        }
      }
    }
  }

  String expand(String sql) {
    return sql.replace("${DATA}", data.toString()).replace("${TMP}", temporary.toString());
  }

  String abbreviate(String text) {
    return text.replace(data.toString(), "${DATA}").replace(temporary.toString(), "${TMP}");
  }

  @Override
  public void close() throws IOException {
    MoreFiles.deleteRecursively(root, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
