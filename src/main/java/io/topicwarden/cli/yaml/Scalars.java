package io.topicwarden.cli.yaml;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an unquoted word becomes on its way through kubectl: YAML 1.1, then JSON. */
final class Scalars {
  private static final Set<String> NULL = Set.of("", "~", "null", "Null", "NULL");
  private static final Set<String> TRUE =
      Set.of("y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON");
  private static final Set<String> FALSE =
      Set.of("n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF");

  private static final int LONGEST_NUMBER = 400;
  private static final Pattern WHOLE =
      Pattern.compile("([-+]?)(?:0[xX](\\p{XDigit}+)|0[bB]([01]+)|0[oO]?([0-7]+)|(0|[1-9]\\d*))");
  private static final int[] RADIX_OF_GROUP = {0, 0, 16, 2, 8, 10};
  private static final Pattern FRACTION =
      Pattern.compile("[-+]?(\\.\\d+|\\d+(\\.\\d*)?)([eE][-+]?\\d+)?");
  private static final Pattern NOT_FINITE =
      Pattern.compile("[-+]?\\.(inf|Inf|INF)|\\.(nan|NaN|NAN)");
  private static final Pattern OCTAL = Pattern.compile("[-+]?0+[1-7][0-7]+");

  private Scalars() {}

  static @Nullable Object resolve(String word) {
    if (NULL.contains(word)) {
      return null;
    } else if (TRUE.contains(word) || FALSE.contains(word)) {
      return TRUE.contains(word);
    } else if ("+-.0123456789".indexOf(word.charAt(0)) < 0 || word.length() > LONGEST_NUMBER) {
      return word;
    }
    String digits = word.replace("_", "");
    Matcher whole = WHOLE.matcher(digits);
    if (whole.matches()) {
      int group = 2;
      while (whole.group(group) == null) {
        group++;
      }
      return number(
          new BigDecimal(
              new BigInteger(whole.group(1) + whole.group(group), RADIX_OF_GROUP[group])));
    } else if (FRACTION.matcher(digits).matches()) {
      double fraction = Double.parseDouble(digits);
      return Double.isFinite(fraction) ? number(BigDecimal.valueOf(fraction)) : word;
    }
    return NOT_FINITE.matcher(word).matches() ? Double.valueOf(Double.NaN) : word;
  }

  /** Whether a leading zero makes it another number than it looks. */
  static boolean isOctal(String word) {
    return word.length() > 2 && word.charAt(0) <= '0' && OCTAL.matcher(word).matches();
  }

  /** JSON writes 3.0 as 3, so the API server takes it for an integer. */
  private static Object number(BigDecimal value) {
    boolean whole = value.scale() <= 0 || value.stripTrailingZeros().scale() <= 0;
    if (whole && value.toBigInteger().bitLength() < Long.SIZE) {
      return value.longValue();
    }
    return value.doubleValue();
  }
}
