package org.clgauge.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.clgauge.api.Case;
import org.clgauge.engine.plan.Catalogue;
import org.clgauge.engine.plan.JmhFlags;
import org.clgauge.engine.plan.PlannedCase;
import org.clgauge.engine.plan.Planner;
import org.clgauge.results.CaseKey;
import org.junit.jupiter.api.Test;

class RoundOrderTest {
  private static final List<PlannedCase> STANDARD =
      new Planner(Catalogue.all(), JmhFlags.parse(List.of())).plan(Case.Profile.STANDARD, 5);
  private static final CaseKey KEY = STANDARD.get(0).key();

  @Property(seed = "1", tries = 50)
  void eachSideGoesFirstOnceInEveryTwoRounds(@ForAll long seed) {
    for (int round = 0; round < 20; round += 2) {
      assertThat(firstSides(seed).subList(round, round + 2)).containsExactlyInAnyOrder("a", "b");
    }
  }

  @Test
  void theTurnsDependOnTheSeedAlone() {
    assertThat(firstSides(1)).isEqualTo(firstSides(1)).isNotEqualTo(firstSides(2));
  }

  @Test
  void laterRoundsAreShuffledEachInItsOwnWay() {
    List<PlannedCase> second = new RoundOrder(1).cases(STANDARD, 1);
    assertThat(second)
        .containsExactlyInAnyOrderElementsOf(STANDARD)
        .isEqualTo(new RoundOrder(1).cases(STANDARD, 1))
        .isNotEqualTo(new RoundOrder(1).cases(STANDARD, 0))
        .isNotEqualTo(new RoundOrder(1).cases(STANDARD, 2))
        .isNotEqualTo(new RoundOrder(2).cases(STANDARD, 1));
  }

  @Test
  void theFirstRoundKeepsThePlansOrderAndOwnProcessesComeLast() {
    List<PlannedCase> sharing =
        STANDARD.stream().filter(one -> one.benchmark().processGroup().isEmpty()).toList();
    assertThat(sharing).hasSizeLessThan(STANDARD.size());
    assertThat(new RoundOrder(1).cases(STANDARD, 0).subList(0, sharing.size())).isEqualTo(sharing);
    assertThat(new RoundOrder(1).cases(STANDARD, 3).subList(0, sharing.size()))
        .containsExactlyInAnyOrderElementsOf(sharing);
  }

  private static List<String> firstSides(long seed) {
    return IntStream.range(0, 20)
        .mapToObj(round -> new RoundOrder(seed).sides(List.of("a", "b"), KEY, round).get(0))
        .toList();
  }
}
