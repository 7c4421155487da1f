package dev.sluice.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class BatcherTest {
  private final Batcher<String> batcher = new Batcher<>(3, 100, 1000);

  @Test
  void aPartFilledBatchIsDueWhenItsOldestItemIs() {
    assertThat(batcher.dueAt()).isEqualTo(Time.NEVER);
    batcher.add("a", 1, 10);
    batcher.add("b", 1, 900);

    assertThat(batcher.dueAt()).isEqualTo(1010);
  }

  @Test
  void aFullBatchIsDueAtOnceAndWhatIsLeftKeepsItsOwnAge() {
    List.of("a", "b", "c").forEach(item -> batcher.add(item, 1, 10));
    batcher.add("d", 1, 20);

    assertThat(batcher.dueAt()).isEqualTo(10);
    assertThat(batcher.take()).containsExactly("a", "b", "c");
    assertThat(batcher.dueAt()).isEqualTo(1020);
  }

  @Test
  void bytesCutABatchAndAnOversizedItemGoesAlone() {
    batcher.add("a", 60, 0);
    batcher.add("b", 40, 0);
    batcher.add("huge", 500, 0);
    batcher.add("c", 1, 0);

    assertThat(batcher.take()).containsExactly("a", "b");
    assertThat(batcher.take()).containsExactly("huge");
    assertThat(batcher.take()).containsExactly("c");
  }

  @Test
  void aRemovedItemNoLongerFillsTheBatch() {
    batcher.add("a", 1, 0);
    batcher.add("huge", 500, 0);
    batcher.removeIf("huge"::equals);

    assertThat(batcher.dueAt()).isEqualTo(1000);
  }
}
