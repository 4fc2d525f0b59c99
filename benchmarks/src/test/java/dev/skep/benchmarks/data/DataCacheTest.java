package dev.skep.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataCacheTest {
  @Test
  void keepsOnlyWholeFolders(@TempDir Path root) {
    DataCache cache = new DataCache(root, line -> {});
    DataCache.Generator interrupted =
        folder -> {
          Files.writeString(folder.resolve("half"), "1|");
          throw new IOException("disk full");
        };
    assertThatThrownBy(() -> cache.folder("set/t", interrupted)).hasMessageContaining("disk full");

    Path folder =
        cache.folder(
            "set/t",
            empty -> {
              try (TextWriter writer = new TextWriter(empty)) {
                writer.write(Arrays.asList(1, null, "", "Ô"));
              }
            });

    assertThat(folder.resolve("half")).doesNotExist();
    assertThat(folder.resolve("data.txt")).usingCharset(UTF_8).hasContent("1|\\N||Ô\n");
    assertThat(TextData.in(folder).rows()).isEqualTo(1);
    assertThat(cache.folder("set/t", interrupted)).isEqualTo(folder);
  }
}
