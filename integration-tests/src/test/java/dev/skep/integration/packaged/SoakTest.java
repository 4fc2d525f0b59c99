package dev.skep.integration.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.integration.Checkout;
import dev.skep.integration.packaged.Script.Ending;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A few seconds of {@code bin/skep-bench soak}, without the runaways that take long. */
@Tag("packaged")
@Tag("slow")
class SoakTest {
  @Test
  void aShortSoakPassesAndRemovesItsFiles(@TempDir Path folder) throws IOException {
    Ending soak =
        Script.of(Checkout.ROOT.resolve("bin/skep-bench"), folder)
            .with("SKEP_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + folder)
            .run(
                "soak",
                "--minutes=0.2",
                "--think-millis=500",
                "--leave-out=cross_join,backtracking,long_tasks,huge_list,huge_split,open_cursors,many_partitions");

    assertThat(soak.status()).as("%s", soak.output()).isZero();
    assertThat(soak.output()).contains("| 0.2 |", "acknowledged", "**Passed.**");
    assertThat(folder).isDirectoryNotContaining("glob:**/skep-soak-*");
  }
}
