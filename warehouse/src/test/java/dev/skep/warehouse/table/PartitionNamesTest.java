package dev.skep.warehouse.table;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.api.type.Column;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.FileUtils;
import org.junit.jupiter.api.Test;

class PartitionNamesTest {
  @Test
  void namesAreHivesAndReadBack() {
    Random random = new Random(1);
    List<Column> keys = List.of(Column.ofString("a b"), Column.ofString("c=d"));
    for (int i = 0; i < 2000; i++) {
      List<String> values =
          Stream.generate(
                  () ->
                      random
                          .ints(1 + random.nextInt(5), 0, 200)
                          .mapToObj(Character::toString)
                          .collect(joining()))
              .limit(2)
              .toList();
      String name = PartitionNames.name(keys, values);
      assertThat(name).isEqualTo(FileUtils.makePartName(List.of("a b", "c=d"), values));
      assertThat(PartitionNames.values(name)).isEqualTo(values);
    }
  }
}
