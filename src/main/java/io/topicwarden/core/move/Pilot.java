package io.topicwarden.core.move;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.topicwarden.core.move.MoveStep.Intent;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Partition;
import io.topicwarden.core.topic.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides the next step of each move on a cluster, from its record and the live topic. One pilot
 * serves one round, in which it hands out the room under the cap in the order that it is asked.
 *
 * <p>Which partitions are moving comes from the controller and is current. All else comes from a
 * broker's cache, so each step must be harmless where that is out of date.
 */
public final class Pilot {
  private final Placer placer;
  private final boolean throttled;
  private int copies;
  private int drops;

  /** {@code copies} and {@code drops} are how many more partitions may start either. */
  public Pilot(Placer placer, boolean throttled, int copies, int drops) {
    this.placer = placer;
    this.throttled = throttled;
    this.copies = copies;
    this.drops = drops;
  }

  public MoveStep next(Move move, ObservedTopic live, Intent intent) {
    return new Leg(move, live, intent).decide();
  }

  private final class Leg {
    private final Move move;
    private final ObservedTopic live;
    private final Intent intent;
    private final int factor;
    private final List<Flight> flights = new ArrayList<>();
    private final List<Flight> landed;
    private final List<Flight> submit = new ArrayList<>();
    private final List<Integer> cancel = new ArrayList<>();
    private final Map<String, List<Integer>> obstacles = new LinkedHashMap<>();

    Leg(Move move, ObservedTopic live, Intent intent) {
      this.move = move;
      this.live = live;
      this.intent = intent;
      factor = move.goal().to();
      landed = new ArrayList<>(move.past().landed());
    }

    MoveStep decide() {
      List<Flight> unsent = new ArrayList<>();
      for (Flight flight : move.flights()) {
        Partition partition = live.layout().get(flight.partition());
        if (flight.isTheMoveOf(partition)) {
          follow(flight, partition);
        } else if (!partition.isMoving() && partition.replicas().equals(flight.to())) {
          landed.add(flight);
        } else if (!partition.isMoving() && partition.replicas().equals(flight.from())) {
          unsent.add(flight);
        }
      }
      List<Partition> toDo = intent == Intent.STOP ? List.of() : toDo();
      if (intent == Intent.GO && !toDo.isEmpty() && !yieldsToAnotherTool()) {
        Map<Integer, Flight> earlier = new HashMap<>();
        unsent.forEach(flight -> earlier.put(flight.partition(), flight));
        toDo.forEach(partition -> start(partition, earlier.get(partition.index())));
      }
      flights.replaceAll(flight -> ThrottleLists.claim(flight, live, throttled));

      List<Edit> giveBack = ThrottleLists.removals(move, flights, live);
      List<Edit> borrow = ThrottleLists.additions(flights, live);
      Pin before = move.pin() == null || move.pin().isReplacedIn(live) ? null : move.pin();
      Pin pin = pin(before);
      if (pin != null && !pin.showsIn(live)) {
        borrow.add(pin.put());
      } else if (pin == null && before != null) {
        giveBack.add(before.takeOff());
      }
      boolean over = flights.isEmpty() && pin == null && toDo.isEmpty();
      Move next = new Move(move.goal(), flights, pin, over && intent == Intent.STOP, past());
      return new MoveStep(cancel, giveBack, next, borrow, submit, over, obstacle());
    }

    private Move.Past past() {
      Set<Flight> gone = new HashSet<>(move.flights());
      flights.forEach(gone::remove);
      gone.addAll(move.past().all());
      return new Move.Past(landed, gone);
    }

    private void follow(Flight flight, Partition partition) {
      flights.add(flight);
      if (intent != Intent.STOP) {
        flight.to().stream()
            .filter(broker -> !placer.isUp(broker))
            .forEach(broker -> blocked("broker " + broker + " is down", partition));
      } else if (isSafeToCancel(flight, partition)) {
        cancel.add(flight.partition());
      } else {
        blocked("too few of the earlier replicas are in sync to cancel safely", partition);
      }
    }

    /** A cancel drops the new replicas, which may by now be the ones that writes rest on. */
    private boolean isSafeToCancel(Flight flight, Partition partition) {
      long kept = partition.inSync().stream().filter(flight.from()::contains).count();
      long needed = Math.min(minIsr(), Math.min(flight.from().size(), partition.inSync().size()));
      return !flight.copies() || kept >= Math.max(1, needed);
    }

    private List<Partition> toDo() {
      Set<Integer> taken =
          Stream.concat(flights.stream(), landed.stream()).map(Flight::partition).collect(toSet());
      return live.layout().stream()
          .filter(partition -> !taken.contains(partition.index()))
          .filter(
              partition ->
                  partition.isMoving()
                      || (partition.replicationFactor() != factor
                          && partition.replicationFactor() <= move.goal().peak()))
          .toList();
    }

    private boolean yieldsToAnotherTool() {
      Set<Integer> ours = flights.stream().map(Flight::partition).collect(toSet());
      List<Partition> theirs =
          live.layout().stream().filter(p -> p.isMoving() && !ours.contains(p.index())).toList();
      theirs.forEach(partition -> blocked("waiting for another tool's move to end", partition));
      return !theirs.isEmpty();
    }

    /** A flight on record is sent again as it was: it may have landed, and the read be stale. */
    private void start(Partition partition, @Nullable Flight earlier) {
      boolean copy = partition.replicas().size() < factor;
      if (partition.leader() == null) {
        blocked("there is no leader", partition);
      } else if (copy ? copies > 0 : drops > 0) {
        Optional<Flight> flight =
            earlier != null && placer.approves(partition, earlier.to())
                ? Optional.of(earlier)
                : placer
                    .place(partition, factor)
                    .map(to -> new Flight(partition.index(), partition.replicas(), to, Map.of()));
        flight.ifPresentOrElse(
            this::launch, () -> blocked("too few brokers are up and not cordoned", partition));
      }
    }

    private void launch(Flight flight) {
      flights.add(flight);
      submit.add(flight);
      if (flight.copies()) {
        copies--;
      } else {
        drops--;
      }
    }

    private @Nullable Pin pin(@Nullable Pin pin) {
      if (flights.stream().anyMatch(Flight::copies)) {
        return pin != null || intent == Intent.STOP ? pin : Pin.neededBy(live);
      } else if (pin == null || intent == Intent.STOP) {
        return null;
      }
      List<Partition> tooFew =
          live.layout().stream()
              .filter(p -> p.replicas().size() > pin.value())
              .filter(p -> p.inSync().size() < Math.min(pin.earlier(), p.replicas().size()))
              .toList();
      tooFew.forEach(p -> blocked("too few replicas are in sync to put min ISR back", p));
      return tooFew.isEmpty() ? null : pin;
    }

    private long minIsr() {
      return live.state().settings().number(ConfigKeys.MIN_ISR).orElse(1);
    }

    private void blocked(String cause, Partition partition) {
      obstacles.computeIfAbsent(cause, any -> new ArrayList<>()).add(partition.index());
    }

    private @Nullable String obstacle() {
      return obstacles.isEmpty()
          ? null
          : obstacles.entrySet().stream()
              .map(e -> e.getKey() + " (partition " + Text.some(e.getValue(), 5) + ")")
              .collect(joining("; "));
    }
  }
}
