package io.topicwarden.core.move;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.topic.Broker;
import io.topicwarden.core.topic.Partition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacerTest {
  private static final int SEEDS = 2000;

  @Test
  void raisingOnlyAppendsUsableBrokersAndFillsNewRacksFirst() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Draw draw = Draw.of(seed);
      List<Integer> before = draw.partition.replicas();
      int factor = before.size() + 1 + seed % 3;
      List<Integer> usable =
          draw.brokers.stream()
              .filter(b -> b.up() && !draw.cordoned.contains(b.id()) && !before.contains(b.id()))
              .map(Broker::id)
              .toList();

      Optional<List<Integer>> placed = draw.placer().place(draw.partition, factor);

      assertThat(placed.isPresent())
          .as("%s", draw)
          .isEqualTo(usable.size() >= factor - before.size());
      if (placed.isPresent()) {
        List<Integer> after = placed.get();
        assertThat(after).as("%s", draw).hasSize(factor).doesNotHaveDuplicates();
        assertThat(after.subList(0, before.size())).as("%s", draw).isEqualTo(before);
        assertThat(usable).as("%s", draw).containsAll(after.subList(before.size(), factor));
        long reachable = draw.racks(Stream.concat(before.stream(), usable.stream()).toList());
        assertThat(draw.racks(after))
            .as("%s", draw)
            .isEqualTo(Math.min(reachable, draw.racks(before) + factor - before.size()));
      }
    }
  }

  @Test
  void loweringCopiesNothingAndKeepsWhatIsInSyncThenThePreferredLeaderThenRacks() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Draw draw = Draw.of(seed);
      List<Integer> before = draw.partition.replicas();
      List<Integer> inSync = draw.partition.inSync();
      int factor = 1 + seed % before.size();

      List<Integer> after = draw.placer().place(draw.partition, factor).orElseThrow();

      assertThat(before).as("%s", draw).containsSubsequence(after);
      assertThat(after).hasSize(factor);
      assertThat(after.stream().filter(inSync::contains))
          .as("%s", draw)
          .hasSize(Math.min(factor, inSync.size()));
      if (inSync.contains(before.get(0))) {
        assertThat(after.get(0)).as("%s", draw).isEqualTo(before.get(0));
      }
      if (factor <= inSync.size()) {
        assertThat(draw.racks(after))
            .as("%s", draw)
            .isEqualTo(Math.min(factor, draw.racks(inSync)));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"3, 3, 2", "6, 3, 3", "6, 1, 3", "9, 3, 2", "12, 4, 3", "5, 1, 2"})
  void manyTopicsEndWithTheBrokersEvenlyLoaded(int count, int racks, int factor) {
    List<Broker> brokers =
        IntStream.range(0, count)
            .mapToObj(id -> new Broker(id, "r" + id % racks, true, Map.of()))
            .toList();
    for (int seed = 0; seed < 20; seed++) {
      List<Integer> homes = new Random(seed).ints(600, 0, count).boxed().toList();
      Map<Integer, Integer> load = new HashMap<>();
      homes.forEach(home -> load.merge(home, 1, Integer::sum));
      Placer placer = new Placer(brokers, Set.of(), load);

      for (int home : homes) {
        placer.place(
            new Partition(0, home, List.of(home), List.of(home), List.of(), List.of()), factor);
      }

      Collection<Integer> after = placer.load().values();
      assertThat(after.stream().mapToInt(Integer::intValue).sum()).isEqualTo(600 * factor);
      assertThat(Collections.max(after) - Collections.min(after))
          .as("%s", after)
          .isLessThanOrEqualTo(6);
    }
  }

  @Test
  void ofReplicasOutOfSyncOneOnABrokerThatIsUpIsKept() {
    Partition partition = new Partition(0, 3, List.of(1, 2, 3), List.of(3), List.of(), List.of());

    assertThat(withBrokerOneDown(Set.of()).place(partition, 2)).contains(List.of(2, 3));
  }

  @ParameterizedTest
  @CsvSource({"1, false", "2, false", "4, true"})
  void anEarlierChoiceStandsOnlyWhileItsNewBrokerTakesReplicas(int added, boolean stands) {
    Partition partition = new Partition(0, 3, List.of(3), List.of(3), List.of(), List.of());

    assertThat(withBrokerOneDown(Set.of(2, 3)).approves(partition, List.of(3, added)))
        .isEqualTo(stands);
  }

  private static Placer withBrokerOneDown(Set<Integer> cordoned) {
    List<Broker> brokers =
        IntStream.rangeClosed(1, 4)
            .mapToObj(id -> new Broker(id, null, id != 1, Map.of()))
            .toList();
    return new Placer(brokers, cordoned, Map.of());
  }

  private record Draw(
      List<Broker> brokers,
      Set<Integer> cordoned,
      Map<Integer, Integer> load,
      Partition partition) {
    static Draw of(int seed) {
      Random random = new Random(seed * 7919L);
      int count = 1 + random.nextInt(9);
      int racks = random.nextInt(5);
      List<Integer> ids = new ArrayList<>(IntStream.range(0, count).boxed().toList());
      Collections.shuffle(ids, random);
      List<Integer> replicas = List.copyOf(ids.subList(0, 1 + random.nextInt(Math.min(5, count))));
      int leader = replicas.get(random.nextInt(replicas.size()));
      List<Broker> brokers =
          IntStream.range(0, count)
              .mapToObj(
                  id ->
                      new Broker(
                          id,
                          racks == 0 ? null : "r" + random.nextInt(racks),
                          id == leader || random.nextInt(5) > 0,
                          Map.of()))
              .toList();
      List<Integer> inSync =
          replicas.stream()
              .filter(id -> id == leader || (brokers.get(id).up() && random.nextInt(4) > 0))
              .toList();
      return new Draw(
          brokers,
          ids.stream().filter(id -> random.nextInt(6) == 0).collect(toSet()),
          ids.stream().collect(toMap(id -> id, id -> random.nextInt(100))),
          new Partition(0, leader, replicas, inSync, List.of(), List.of()));
    }

    Placer placer() {
      return new Placer(brokers, cordoned, load);
    }

    long racks(List<Integer> ids) {
      return ids.stream().map(id -> brokers.get(id).rack()).distinct().count();
    }
  }
}
