package io.topicwarden.core.topic;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes in bytes, from and to the spellings that people use. */
public final class Sizes {
  private static final String PREFIXES = "KMGTP";
  private static final Pattern SIZE =
      Pattern.compile("(" + Numbers.UNSIGNED + ")\\s*(?i:([kmgtp])(i?))?((?i:b|bytes?))?");

  private Sizes() {}

  static long parse(String text) throws BadValue {
    Optional<BigDecimal> bare = Numbers.parse(text);
    return Numbers.whole(bare.isPresent() ? bare.get() : withUnit(text), text, " of bytes");
  }

  private static BigDecimal withUnit(String text) throws BadValue {
    Matcher size = SIZE.matcher(text);
    if (!size.matches()) {
      throw new BadValue(Text.quote(text) + " is not a size; write one such as 512Mi, 50Gi or 1GB");
    }
    BigDecimal amount = Numbers.decimal(size.group(1));
    if (size.group(2) == null) {
      return amount;
    }
    String prefix = size.group(2).toUpperCase(Locale.ROOT);
    boolean binary = !size.group(3).isEmpty();
    // To Kubernetes "m" is a thousandth, and to the JVM "m" and "g" are powers of two.
    if (!binary && size.group(4) == null && "mgtp".contains(size.group(2))) {
      throw new BadValue(
          "%s is ambiguous; write %2$s%3$si (powers of 1024) or %2$s%3$s (powers of 1000)"
              .formatted(Text.quote(text), size.group(1), prefix));
    }
    return amount.multiply(
        BigDecimal.valueOf(binary ? 1024 : 1000).pow(PREFIXES.indexOf(prefix) + 1));
  }

  /** Exact, and read back as the same value: "50Gi", "100M", "1048588". */
  public static String format(long bytes) {
    for (int power = PREFIXES.length(); bytes > 0 && power > 0; power--) {
      char prefix = PREFIXES.charAt(power - 1);
      long binary = 1L << (10 * power);
      long decimal = (long) Math.pow(1000, power);
      if (bytes % binary == 0) {
        return (bytes / binary) + (prefix + "i");
      } else if (bytes % decimal == 0) {
        return Long.toString(bytes / decimal) + prefix;
      }
    }
    return Long.toString(bytes);
  }

  /** Rounded: "3.4 GiB". */
  public static String roughly(long bytes) {
    int power = Math.min(PREFIXES.length(), (63 - Long.numberOfLeadingZeros(bytes)) / 10);
    return power == 0
        ? Text.count(bytes, "byte")
        : String.format(
            Locale.ROOT,
            "%.1f %siB",
            (double) bytes / (1L << (10 * power)),
            PREFIXES.charAt(power - 1));
  }
}
