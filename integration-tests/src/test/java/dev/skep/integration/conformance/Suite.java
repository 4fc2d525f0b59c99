package dev.skep.integration.conformance;

import dev.skep.integration.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The case files of this checkout. */
final class Suite {
  static final Path FOLDER = Checkout.ROOT.resolve("integration-tests/conformance");

  private Suite() {}

  static List<CaseFile> read() throws IOException {
    List<CaseFile> files = new ArrayList<>();
    try (Stream<Path> paths = Files.list(FOLDER.resolve("cases"))) {
      for (Path path :
          paths.filter(each -> each.toString().endsWith(CaseFile.SUFFIX)).sorted().toList()) {
        files.add(CaseFile.read(path));
      }
    }
    return files;
  }
}
