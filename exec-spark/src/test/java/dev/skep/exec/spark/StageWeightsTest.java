package dev.skep.exec.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.exec.spark.StageWeights.Stage;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class StageWeightsTest {
  private final StageWeights starJoin =
      new StageWeights(
          Map.of(
              "sales",
              LongStream.of(800_000_000).summaryStatistics(),
              "months",
              LongStream.of(2_000).summaryStatistics()),
          1);
  private final Stage smallSide = new Stage(List.of("months"), false, 4, 4);

  @Test
  void aTinyMapJoinSideIsNextToNothing() {
    assertThat(starJoin.percentDone(List.of(smallSide))).isZero();
    assertThat(starJoin.percentDone(List.of(smallSide, new Stage(List.of("sales"), false, 2, 0))))
        .isZero();
  }

  @Test
  void aStageThatHasNotBegunIsStillToDo() {
    assertThat(starJoin.percentDone(List.of(smallSide, new Stage(List.of("sales"), false, 8, 4))))
        .isEqualTo(40);
    assertThat(starJoin.percentDone(List.of(smallSide, new Stage(List.of("sales"), false, 8, 8))))
        .isEqualTo(80);
    assertThat(
            starJoin.percentDone(
                List.of(
                    smallSide,
                    new Stage(List.of("sales"), false, 8, 8),
                    new Stage(List.of(), true, 2, 1))))
        .isEqualTo(90);
  }
}
