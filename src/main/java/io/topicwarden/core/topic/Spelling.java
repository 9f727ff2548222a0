package io.topicwarden.core.topic;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that a typo was meant to be. */
public final class Spelling {
  private static final int MOST_EDITS = 2;

  private Spelling() {}

  public static Optional<String> nearest(String written, Collection<String> names) {
    return names.stream()
        .filter(name -> Math.abs(name.length() - written.length()) <= MOST_EDITS)
        .filter(name -> edits(written, name) <= MOST_EDITS)
        .min(Comparator.<String>comparingInt(name -> edits(written, name)).thenComparing(n -> n));
  }

  private static int edits(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
