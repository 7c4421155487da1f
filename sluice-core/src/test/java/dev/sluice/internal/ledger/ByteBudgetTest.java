package dev.sluice.internal.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ByteBudgetTest {
  private final ByteBudget budget = new ByteBudget(1000);

  private ByteBudget.Share filled() {
    ByteBudget.Share share = budget.newShare();
    while (share.hasRoomFor(10)) {
      assertThat(share.tryTake(10)).isTrue();
    }
    assertThat(share.tryTake(10)).isFalse();
    return share;
  }

  @Test
  void stalledRelaysAlwaysLeaveRoomForAnother() {
    assertThat(filled().held()).isEqualTo(500);
    assertThat(filled().held()).isEqualTo(250);
    assertThat(filled().held()).isEqualTo(120);
  }

  @Test
  void oneReplyAlwaysFitsButOnlyOneGoesOverTheBudget() {
    ByteBudget.Share first = budget.newShare();
    ByteBudget.Share second = budget.newShare();

    assertThat(first.tryTake(5000)).isTrue();
    assertThat(second.tryTake(5000)).isFalse();
    first.close();
    assertThat(second.tryTake(5000)).isTrue();
  }
}
