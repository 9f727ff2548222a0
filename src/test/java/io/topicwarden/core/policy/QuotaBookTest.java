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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource({"4, true", "5, false"})
  void anOlderTopicThatWaitsToGrowKeepsRoomForItsNewPartitionsOnly(int wanted, boolean fits) {
    List<Quota> quota = List.of(new Quota("p", ALL, 2, 10, true));
    book.put(entry(0, 4, 6));
    book.put(waiting(2, 9));

    assertThat(book.asking(waiting(1, wanted)).request(quota, wanted).isEmpty()).isEqualTo(fits);
  }

  @Test
  void aTopicOverALoweredQuotaMayKeepWhatItHas() {
    book.put(entry(0, 6, 0));

    assertThat(book.asking(entry(0, 6, 0)).request(List.of(new Quota("p", ALL, 0, 2, true)), 6))
        .isEmpty();
  }

  @Test
  void aQuotaThatOnlyWarnsDoesNotKeepARequestFromTakingItsRoom() {
    Quota advice = new Quota("advice", ALL, 0, 100, false);
    Quota rule = new Quota("rule", ALL, 1, 100, true);

    assertThat(book.granting(waiting(2, 1)).request(List.of(advice, rule), 1))
        .map(Usage.Excess::quota)
        .containsExactly(advice);
    assertThat(book.asking(waiting(1, 1)).request(List.of(advice, rule), 1))
        .map(Usage.Excess::quota)
        .containsExactly(advice, rule);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nothing changes            | 3 | 0 | 3 | 0 | false
          it goes on waiting         | 0 | 3 | 0 | 3 | false
          it waits for more          | 0 | 3 | 0 | 4 | false
          it gets what it waited for | 0 | 3 | 3 | 0 | false
          it waits for less          | 0 | 3 | 0 | 2 | true
          it gives up waiting        | 0 | 3 | 0 | 0 | true
          it holds less              | 3 | 0 | 2 | 0 | true
          it begins to wait          | 3 | 0 | 3 | 4 | true
          """)
  void thoseThatWaitAreWokenOnlyByAChangeThatCanGiveThemRoom(
      String name, int held, int wanted, int thenHeld, int thenWanted, boolean wakes) {
    assertThat(book.put(entry(0, held, wanted))).isFalse();

    assertThat(book.put(entry(0, thenHeld, thenWanted))).as(name).isEqualTo(wakes);
  }

  @Test
  void newLabelsOrANewAgeCanGiveRoomToo() {
    Map<String, String> labels = Map.of("tier", "free");
    book.put(entry(0, 3, 0));

    assertThat(book.put(new QuotaBook.Entry("shop", "t0", Instant.EPOCH, labels, "default", 3, 0)))
        .isTrue();
    assertThat(book.put(new QuotaBook.Entry("shop", "t0", Instant.MAX, labels, "default", 3, 0)))
        .isTrue();
  }

  @Test
  void theQueueHasThoseThatLackRoomOldestFirst() {
    List.of(waiting(4, 1), waiting(3, 1), waiting(2, 1), entry(1, 2, 3), entry(0, 2, 0))
        .forEach(book::put);
    book.granting(waiting(2, 1)).request(List.of(), 1);
    book.remove("shop", "t3");

    assertThat(book.waiting("shop")).containsExactly("t1", "t4");
    assertThat(book.waiting("bank")).isEmpty();
  }

  @Test
  void releasingAGrantThatWasUsedOrNeverMadeFreesNothing() {
    book.granting(waiting(1, 3)).request(List.of(), 3);
    book.put(entry(1, 3, 0));

    assertThat(
            List.of(
                book.release("shop", "t1"), book.release("shop", "t2"), book.release("bank", "t1")))
        .containsOnly(false);
  }

  private static QuotaBook.Entry waiting(int age, int partitions) {
    return entry(age, 0, partitions);
  }

  private static QuotaBook.Entry entry(int age, int held, int wanted) {
    return new QuotaBook.Entry(
        "shop", "t" + age, Instant.ofEpochSecond(age), Map.of(), "default", held, wanted);
  }

  private static QuotaBook.Entry holding(String connection, int partitions) {
    return new QuotaBook.Entry("shop", "held", Instant.EPOCH, Map.of(), connection, partitions, 0);
  }
}
