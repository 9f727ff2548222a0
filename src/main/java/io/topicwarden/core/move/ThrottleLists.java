package io.topicwarden.core.move;

import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.ObservedTopic;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Our share of a topic's two lists of throttled replicas. Other tools write to them too, so entries
 * are appended and subtracted, and one that was there already is not ours.
 */
final class ThrottleLists {
  private ThrottleLists() {}

  /** The flight, with each entry that it needs and the topic lacks taken as its own. */
  static Flight claim(Flight flight, ObservedTopic live, boolean throttled) {
    Map<String, List<String>> claims = new TreeMap<>();
    for (String key : throttled ? ConfigKeys.THROTTLES : Set.<String>of()) {
      Set<String> there = entries(live, key);
      List<String> ours =
          flight.entriesFor(key).stream()
              .filter(e -> flight.ours(key).contains(e) || !covers(there, e))
              .toList();
      if (!ours.isEmpty()) {
        claims.put(key, ours);
      }
    }
    return new Flight(flight.partition(), flight.from(), flight.to(), claims);
  }

  static List<Edit> additions(List<Flight> flights, ObservedTopic live) {
    List<Edit> edits = new ArrayList<>();
    for (String key : ConfigKeys.THROTTLES) {
      Set<String> there = entries(live, key);
      Set<String> missing = ours(flights, key);
      missing.removeIf(entry -> covers(there, entry));
      if (!missing.isEmpty()) {
        edits.add(new Edit(Edit.Kind.APPEND, key, String.join(",", missing)));
      }
    }
    return edits;
  }

  /** Takes out what the move had and its next flights have not. A list left empty goes too. */
  static List<Edit> removals(Move move, List<Flight> next, ObservedTopic live) {
    List<Edit> edits = new ArrayList<>();
    for (String key : ConfigKeys.THROTTLES) {
      Set<String> kept = ours(next, key);
      Set<String> done = ours(move.flights(), key);
      done.removeAll(kept);
      Set<String> others = entries(live, key);
      others.removeAll(done);
      others.removeAll(ours(move.past().all(), key));
      if (!done.isEmpty()) {
        edits.add(
            kept.isEmpty() && others.isEmpty()
                ? Edit.to(key, null)
                : new Edit(Edit.Kind.SUBTRACT, key, String.join(",", done)));
      }
    }
    return edits;
  }

  static Set<String> ours(Collection<Flight> flights, String key) {
    return flights.stream()
        .flatMap(flight -> flight.ours(key).stream())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  static Set<String> entries(ObservedTopic live, String key) {
    return Stream.of(live.overrides().getOrDefault(key, "").split(","))
        .map(String::strip)
        .filter(entry -> !entry.isEmpty())
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static boolean covers(Set<String> list, String entry) {
    return list.contains(entry) || list.contains("*");
  }
}
