package io.topicwarden.core.topic;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations in milliseconds, from and to the spellings that people use. */
public final class Durations {
  public static final long SECOND = 1000;
  public static final long MINUTE = 60 * SECOND;
  public static final long HOUR = 60 * MINUTE;
  public static final long DAY = 24 * HOUR;

  private record Unit(long millis, String symbol, String word, List<String> others) {
    Unit(long millis, String symbol, String word, String... others) {
      this(millis, symbol, word, List.of(others));
    }

    boolean isSpelled(String name) {
      return name.equals(symbol)
          || name.equals(word)
          || name.equals(word + "s")
          || others.contains(name);
    }
  }

  private static final List<Unit> UNITS =
      List.of(
          new Unit(7 * DAY, "w", "week"),
          new Unit(DAY, "d", "day"),
          new Unit(HOUR, "h", "hour", "hr", "hrs"),
          new Unit(MINUTE, "m", "minute", "min", "mins"),
          new Unit(SECOND, "s", "second", "sec", "secs"),
          new Unit(1, "ms", "millisecond", "millis"));
  private static final List<Unit> SHOWN = UNITS.subList(1, UNITS.size());
  private static final Pattern TERM =
      Pattern.compile("\\G\\s*(" + Numbers.UNSIGNED + ")\\s*([a-zA-Z]+)");
  private static final Pattern ISO = Pattern.compile("(?i)P([\\d.YMWD]*)(?:T([\\d.HMS]+))?");
  private static final Pattern CALENDAR = Pattern.compile("y|yrs?|years?|mos?|months?");

  private Durations() {}

  /** A bare number counts in {@code bareUnit}; a negative one is a sentinel and is kept as is. */
  public static long parse(String text, long bareUnit) throws BadValue {
    Optional<BigDecimal> bare = Numbers.parse(text);
    BigDecimal millis;
    if (bare.isPresent()) {
      millis = bare.get().multiply(BigDecimal.valueOf(bare.get().signum() < 0 ? 1 : bareUnit));
    } else {
      millis = sum(withoutIsoMarks(text), text);
    }
    return Numbers.whole(millis, text, " of milliseconds");
  }

  /** P1DT6M becomes 1D6m: only the place of an M tells months from minutes. */
  private static String withoutIsoMarks(String text) {
    Matcher iso = ISO.matcher(text);
    return iso.matches()
        ? iso.group(1).toLowerCase(Locale.ROOT).replace("m", "mo")
            + requireNonNullElse(iso.group(2), "").toLowerCase(Locale.ROOT)
        : text;
  }

  private static BigDecimal sum(String terms, String text) throws BadValue {
    BigDecimal total = BigDecimal.ZERO;
    int end = 0;
    for (Matcher term = TERM.matcher(terms); term.find(); end = term.end()) {
      long unit = unit(term.group(1), term.group(2), text);
      total = total.add(Numbers.decimal(term.group(1)).multiply(BigDecimal.valueOf(unit)));
    }
    if (end == 0 || end < terms.length()) {
      throw notADuration(text);
    }
    return total;
  }

  private static long unit(String amount, String written, String text) throws BadValue {
    if (written.equals("M")) {
      throw new BadValue(
          "%s could be minutes or months; write %sm for minutes, or months in days, such as 180d"
              .formatted(Text.quote(text), amount));
    }
    String name = written.toLowerCase(Locale.ROOT);
    if (CALENDAR.matcher(name).matches()) {
      throw new BadValue(
          Text.quote(text) + ": months and years vary in length; write days, such as 30d or 365d");
    }
    return UNITS.stream()
        .filter(unit -> unit.isSpelled(name))
        .findFirst()
        .orElseThrow(() -> notADuration(text))
        .millis();
  }

  private static BadValue notADuration(String text) {
    return new BadValue(
        Text.quote(text) + " is not a duration; write one such as 7d, 12h, 30m, 45s or 500ms");
  }

  /** Exact, and read back as the same value: "7d", "1h30m". */
  public static String format(long millis) {
    if (millis <= 0) {
      return Long.toString(millis);
    }
    StringBuilder text = new StringBuilder();
    long rest = millis;
    for (Unit unit : SHOWN) {
      if (rest >= unit.millis()) {
        text.append(rest / unit.millis()).append(unit.symbol());
        rest %= unit.millis();
      }
    }
    return text.toString();
  }

  /** Rounded down to its largest unit: "29 days". */
  public static String roughly(long millis) {
    Unit unit = SHOWN.stream().filter(u -> millis >= u.millis()).findFirst().orElse(UNITS.get(4));
    return Text.count(Math.max(0, millis) / unit.millis(), unit.word());
  }
}
