package io.topicwarden.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BatcherTest {
  private final List<List<Integer>> requests = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Void> firstAnswer = new CompletableFuture<>();

  /** An item weighs its value, a negative one fails, and 0 is never answered. */
  private final Batcher<Integer, Integer> batcher =
      new Batcher<>(
          Batcher.BRISK,
          10,
          Math::abs,
          items -> {
            requests.add(items);
            return item ->
                item == 0
                    ? new CompletableFuture<>()
                    : firstAnswer.thenApply(
                        answered -> Math.toIntExact(item < 0 ? Long.MAX_VALUE : item * 2L));
          });

  @Test
  void sendsAtOnceWhenIdleAndFillsTheNextBatchesUpToTheirCapacity() {
    List<CompletableFuture<Integer>> results =
        Stream.of(1, 4, 6, 2, 2, 30, 3).map(batcher::submit).toList();
    assertThat(requests).startsWith(List.of(1));

    firstAnswer.complete(null);

    assertThat(results.stream().map(CompletableFuture::join))
        .containsExactly(2, 8, 12, 4, 4, 60, 6);
    assertThat(requests)
        .containsExactly(List.of(1), List.of(4, 6), List.of(2), List.of(30), List.of(3));
  }

  @Test
  void anItemThatFailsOrHangsDoesSoAlone() {
    List<CompletableFuture<Integer>> results =
        Stream.of(1, -1, 0, 2, 10).map(batcher::submit).toList();

    firstAnswer.complete(null);

    assertThat(results.get(4).join()).isEqualTo(20);
    assertThat(results.get(3).join()).isEqualTo(4);
    assertThat(results.get(1)).isCompletedExceptionally();
    assertThat(results.get(2)).isNotDone();
  }
}
