package io.topicwarden.core.topic;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Pattern;

/** Numbers as YAML, JSON and Helm spell them, read without rounding. */
final class Numbers {
  static final String UNSIGNED = "(?:\\d[\\d_]*(?:\\.\\d*)?|\\.\\d+)(?:[eE][+-]?\\d{1,3})?";

  private static final int LONGEST = 64;
  private static final Pattern NUMBER = Pattern.compile("[+-]?" + UNSIGNED);
  private static final Pattern WITH_COMMA = Pattern.compile("[+-]?[\\d.]*,\\d.*");
  private static final BigDecimal LARGEST = BigDecimal.valueOf(Long.MAX_VALUE);

  /** What is left of the largest long once a tool has passed it through a double. */
  private static final BigDecimal LARGEST_AS_DOUBLE = new BigDecimal("9223372036854776000");

  private Numbers() {}

  /** Empty where the text is no bare number; it may then carry a unit. */
  static Optional<BigDecimal> parse(String text) throws BadValue {
    if (text.length() > LONGEST) {
      throw new BadValue(Text.quote(text) + " is too long for a number");
    }
    if (WITH_COMMA.matcher(text).matches()) {
      throw new BadValue(
          Text.quote(text)
              + " has a comma, which may be a decimal mark or a separator; write decimals with a"
              + " point (1.5) and large numbers with no separator (1500)");
    }
    return NUMBER.matcher(text).matches() ? Optional.of(decimal(text)) : Optional.empty();
  }

  static BigDecimal decimal(String number) {
    return new BigDecimal(number.replace("_", ""));
  }

  static long whole(BigDecimal value, String text, String unit) throws BadValue {
    if (value.stripTrailingZeros().scale() > 0) {
      throw new BadValue(
          Text.quote(text) + " is not a whole number" + unit + "; round it or use a smaller unit");
    }
    if (value.compareTo(LARGEST_AS_DOUBLE) > 0 || value.compareTo(LARGEST.negate()) < 0) {
      throw new BadValue(Text.quote(text) + " does not fit in 64 bits; use a smaller value");
    }
    return value.min(LARGEST).longValueExact();
  }
}
