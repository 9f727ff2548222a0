package io.topicwarden.core.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QuotaBookTest {
  private static final Scope ALL = new Scope(null, null, null);

  private final QuotaBook book = new QuotaBook();

  @Test
  void anyOrderOfArrivalAdmitsTheOldestThatFit() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      Quota quota = new Quota("p", ALL, 1 + random.nextInt(12), 1 + random.nextInt(60), true);
      List<QuotaBook.Entry> entries =
          IntStream.range(0, 20)
              .mapToObj(i -> waiting(i, 1 + random.nextInt(10)))
              .collect(Collectors.toCollection(ArrayList::new));
      Set<String> expected = new HashSet<>();
      long room = quota.partitions;
      for (QuotaBook.Entry entry : entries) {
        if (expected.size() < quota.topics && entry.wanted() <= room) {
          expected.add(entry.name());
          room -= entry.wanted();
        }
      }
      QuotaBook book = new QuotaBook();
      Collections.shuffle(entries, random);
      entries.forEach(book::put);

      assertThat(entries)
          .filteredOn(e -> book.granting(e).request(List.of(quota), e.wanted()).isEmpty())
          .map(QuotaBook.Entry::name)
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @Test
  void aGrantHoldsAgainstAnOlderResourceThatArrivesLate() {
    List<Quota> one = List.of(new Quota("p", ALL, 1, 100, true));
    assertThat(book.granting(waiting(2, 1)).request(one, 1)).isEmpty();
    assertThat(book.granting(waiting(2, 1)).request(one, 1)).isEmpty();

    assertThat(book.granting(waiting(1, 1)).request(one, 1)).hasSize(1);
    assertThat(book.release("shop", "t2")).isTrue();
    assertThat(book.granting(waiting(1, 1)).request(one, 1)).isEmpty();
  }

  @Test
  void askingTakesNoRoomAndARemovalFreesIt() {
    List<Quota> one = List.of(new Quota("p", ALL, 1, 100, true));
    book.put(holding("default", 3));
    assertThat(book.asking(waiting(1, 1)).request(one, 1)).hasSize(1);

    book.remove("shop", "held");

    assertThat(book.asking(waiting(1, 1)).request(one, 1)).isEmpty();
    assertThat(book.asking(waiting(2, 1)).request(one, 1)).isEmpty();
  }

  @Test
  void growthCountsOnlyTheNewPartitionsAndOnlyWhereTheQuotaApplies() {
    List<Quota> ten =
        List.of(new Quota("p", new Scope(null, null, List.of("default")), 1, 10, true));
    book.put(holding("default", 6));
    assertThat(book.asking(holding("default", 6)).request(ten, 10)).isEmpty();
    assertThat(book.asking(holding("default", 6)).request(ten, 11)).hasSize(1);

    book.put(holding("other", 6));

    assertThat(book.asking(waiting(1, 10)).request(ten, 10)).isEmpty();
  }

  private static QuotaBook.Entry waiting(int age, int partitions) {
    return new QuotaBook.Entry(
        "shop", "t" + age, Instant.ofEpochSecond(age), Map.of(), "default", 0, partitions);
  }

  private static QuotaBook.Entry holding(String connection, int partitions) {
    return new QuotaBook.Entry("shop", "held", Instant.EPOCH, Map.of(), connection, partitions, 0);
  }
}
