package io.topicwarden.core.topic;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Locale;
import java.util.regex.Pattern;

/** Wording that messages share. */
public final class Text {
  private static final int LONGEST_QUOTE = 80;
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

  private Text() {}

  /** A user's text, short and on one line, so that it cannot pass for part of our message. */
  public static String quote(String text) {
    return "'" + oneLine(text, LONGEST_QUOTE) + "'";
  }

  public static String oneLine(String text, int longest) {
    String cut = text.length() > longest ? text.substring(0, longest - 3) + "..." : text;
    return CONTROL.matcher(cut).replaceAll(" ");
  }

  /** "1 record", "41,000 records". */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** "41,000", or "1.2M" where more digits would suggest a precision that estimates lack. */
  public static String roughly(long count) {
    if (count < 1_000_000) {
      return number(count);
    }
    return count < 1_000_000_000
        ? String.format(Locale.ROOT, "%.1fM", count / 1e6)
        : String.format(Locale.ROOT, "%.1fB", count / 1e9);
  }

  public static String percent(double share) {
    return share > 0 && share < 0.005 ? "under 1%" : Math.round(share * 100) + "%";
  }

  /** The first few items, and how many more there are. */
  public static String some(Collection<?> items, int most) {
    String shown = items.stream().limit(most).map(Object::toString).collect(joining(", "));
    return items.size() <= most ? shown : shown + " and " + (items.size() - most) + " more";
  }

  private static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }
}
