package io.topicwarden.core.move;

import io.topicwarden.core.topic.ObservedTopic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What to do next with the brokers' rates, in the order of a {@link MoveStep}. */
public record RateStep(
    Map<Integer, List<Edit>> giveBack, List<Rate> next, Map<Integer, List<Edit>> borrow) {

  /**
   * Rates stay until no copy is left, so that they are not set and cleared for every partition.
   *
   * @param needed the brokers that take part in a copy
   * @param live each broker's own rates, for those that could be read
   */
  public static RateStep of(
      List<Rate> recorded,
      Set<Integer> needed,
      @Nullable Long throttle,
      Map<Integer, Map<String, String>> live) {
    RateStep step = new RateStep(new TreeMap<>(), new ArrayList<>(), new TreeMap<>());
    recorded.stream().filter(rate -> !live.containsKey(rate.broker())).forEach(step.next::add);
    new TreeMap<>(live)
        .forEach(
            (broker, rates) -> {
              for (String key : Rate.KEYS) {
                Rate rate =
                    recorded.stream()
                        .filter(r -> r.broker() == broker && r.key().equals(key))
                        .findAny()
                        .orElse(null);
                if (throttle == null || needed.isEmpty()) {
                  step.release(rate, rates.get(key));
                } else if (rate != null) {
                  step.keep(rate, rates.get(key), throttle.toString());
                } else if (needed.contains(broker)) {
                  step.take(broker, key, rates.get(key), throttle.toString());
                }
              }
            });
    step.next.sort(Comparator.comparingInt(Rate::broker).thenComparing(Rate::key));
    return step;
  }

  /** A value that cannot be read could not be put back, so it serves as it is. */
  private void take(int broker, String key, @Nullable String now, String wanted) {
    if (!wanted.equals(now) && !ObservedTopic.HIDDEN.equals(now)) {
      set(new Rate(broker, key, List.of(wanted), now), wanted);
    }
  }

  private void keep(Rate rate, @Nullable String now, String wanted) {
    boolean changed = !rate.set().get(rate.set().size() - 1).equals(wanted);
    boolean looksSet = wanted.equals(now) || ObservedTopic.HIDDEN.equals(now);
    if (now == null) {
      // If another tool cleared it, what that tool had there is not to come back.
      set(new Rate(rate.broker(), rate.key(), rate.set(), null), wanted);
    } else if (looksSet ? changed : isUnclaimed(rate, now)) {
      set(rate, wanted);
    } else {
      next.add(rate);
    }
  }

  private void release(@Nullable Rate rate, @Nullable String now) {
    if (rate != null && isUnclaimed(rate, now)) {
      add(giveBack, rate, rate.earlier());
    }
  }

  /** The earlier value counts, as a broker may not show our write yet. Any other is someone's. */
  private static boolean isUnclaimed(Rate rate, @Nullable String now) {
    return rate.isOurs(now) || Objects.equals(now, rate.earlier());
  }

  private void set(Rate rate, String value) {
    next.add(rate.changedTo(value));
    add(borrow, rate, value);
  }

  private static void add(Map<Integer, List<Edit>> edits, Rate rate, @Nullable String value) {
    edits.computeIfAbsent(rate.broker(), id -> new ArrayList<>()).add(Edit.to(rate.key(), value));
  }
}
