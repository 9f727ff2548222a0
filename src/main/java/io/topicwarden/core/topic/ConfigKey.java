package io.topicwarden.core.topic;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One topic-level key: how its values are read, compared and shown.
 *
 * @param kafkaDefault the value where no broker says otherwise
 * @param choices the legal words of a {@code CHOICE} or a {@code SET}
 */
public record ConfigKey(
    String name, Kind kind, long min, long max, String kafkaDefault, List<String> choices) {

  public enum Kind {
    DURATION,
    SIZE,
    COUNT,
    RATIO,
    FLAG,
    CHOICE,
    SET,
    /** The broker decides what is legal. */
    TEXT
  }

  /** Far above any real value, and far below what would break a whole batched request. */
  public static final int LONGEST_VALUE = 8192;

  private static final String UNLIMITED = "unlimited";
  private static final Pattern HELM_NUMBER = Pattern.compile("-?\\d(\\.\\d{1,20})?e\\+\\d\\d");
  private static final Pattern SPACE_AT_ENDS =
      Pattern.compile("^[\\s\\h]+|(?<![\\s\\h])[\\s\\h]+$");

  /** The text that Kafka is sent for a string, number, boolean or list from a manifest. */
  public String canonical(Object written) throws BadValue {
    return canonical(written, 1);
  }

  String canonical(Object written, long bareUnit) throws BadValue {
    String text = text(written);
    return switch (kind) {
      case DURATION, SIZE, COUNT -> Long.toString(inRange(whole(text, bareUnit), text));
      case RATIO -> ratio(text);
      case FLAG, CHOICE -> choice(text);
      case SET -> set(text);
      case TEXT ->
          HELM_NUMBER.matcher(text).matches() ? new BigDecimal(text).toPlainString() : text;
    };
  }

  /** Whether two values mean the same, however Kafka or a vendor echoes them. */
  public boolean same(String one, String other) {
    return one.equals(other) || comparable(one).equals(comparable(other));
  }

  /** A value in human units, which reads back as the same value. */
  public String display(String value) {
    if (kind != Kind.DURATION && kind != Kind.SIZE) {
      return Text.oneLine(value, LONGEST_VALUE);
    }
    try {
      long amount = Long.parseLong(value);
      if (noLimit().equals(OptionalLong.of(amount))) {
        return UNLIMITED;
      } else if (amount == Long.MAX_VALUE) {
        return value;
      }
      return kind == Kind.DURATION ? Durations.format(amount) : Sizes.format(amount);
    } catch (NumberFormatException e) {
      return Text.oneLine(value, LONGEST_VALUE);
    }
  }

  /** The value that lifts this key's limit, for keys that have one. */
  public OptionalLong noLimit() {
    if (kafkaDefault.equals(Long.toString(Long.MAX_VALUE))) {
      return OptionalLong.of(Long.MAX_VALUE);
    }
    return min < 0 && kind != Kind.COUNT ? OptionalLong.of(-1) : OptionalLong.empty();
  }

  private String text(Object written) throws BadValue {
    if (written instanceof List<?> items && (kind == Kind.SET || kind == Kind.TEXT)) {
      List<String> texts = new ArrayList<>();
      for (Object item : items) {
        texts.add(scalar(item));
      }
      return scalar(String.join(",", texts));
    }
    return scalar(written);
  }

  static String scalar(@Nullable Object written) throws BadValue {
    if (written == null || written instanceof Map || written instanceof Collection) {
      String found = written instanceof Map ? "a map" : written == null ? "null" : "a list";
      throw new BadValue("expected a single value, not " + found);
    }
    String text = written.toString();
    if (text.length() > LONGEST_VALUE) {
      throw new BadValue("the value is longer than " + LONGEST_VALUE + " characters; shorten it");
    }
    Optional<BigDecimal> number =
        written instanceof Number ? Numbers.parse(text) : Optional.empty();
    return number.isPresent() && Math.abs(number.get().scale()) < 32
        ? number.get().stripTrailingZeros().toPlainString()
        : SPACE_AT_ENDS.matcher(text).replaceAll("");
  }

  private long whole(String text, long bareUnit) throws BadValue {
    OptionalLong noLimit = noLimit();
    if (noLimit.isPresent() && (text.equalsIgnoreCase(UNLIMITED) || text.equals("-1"))) {
      return noLimit.getAsLong();
    } else if (text.equalsIgnoreCase(UNLIMITED)) {
      throw new BadValue(name + " cannot be unlimited; give a value");
    }
    return switch (kind) {
      case DURATION -> Durations.parse(text, bareUnit);
      case SIZE -> Sizes.parse(text);
      default -> Numbers.whole(number(text), text, "");
    };
  }

  private long inRange(long value, String text) throws BadValue {
    if (value < min) {
      throw outOfRange(text, "below Kafka's minimum", min, "more");
    } else if (value > max) {
      throw outOfRange(text, "above Kafka's maximum", max, "less");
    } else if (value == 0 && name.equals("compression.gzip.level")) {
      throw new BadValue("0 is no gzip level; use 1 to 9, or -1 for the default");
    }
    return value;
  }

  private BadValue outOfRange(String text, String side, long bound, String direction) {
    String shown = bound < 0 ? Long.toString(bound) : display(Long.toString(bound));
    return new BadValue(
        "%s is %s for %s; use %s or %s".formatted(Text.quote(text), side, name, shown, direction));
  }

  private static BigDecimal number(String text) throws BadValue {
    return Numbers.parse(text)
        .orElseThrow(() -> new BadValue(Text.quote(text) + " is not a number; write digits only"));
  }

  private static String ratio(String text) throws BadValue {
    BigDecimal ratio = number(text);
    if (ratio.signum() < 0 || ratio.compareTo(BigDecimal.ONE) > 0) {
      throw new BadValue(Text.quote(text) + " is no ratio; use a number from 0 to 1, such as 0.5");
    }
    return Double.toString(ratio.doubleValue());
  }

  private String choice(String text) throws BadValue {
    return choices.stream()
        .filter(text::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                new BadValue(
                    Text.quote(text) + " is not a choice; use " + String.join(", ", choices)));
  }

  private String set(String text) throws BadValue {
    Set<String> members = new TreeSet<>();
    for (String word : words(text)) {
      members.add(choice(word));
    }
    return String.join(",", members);
  }

  private static List<String> words(String text) {
    return Arrays.stream(text.split("[,\\s\\[\\]]+", -1)).filter(w -> !w.isEmpty()).toList();
  }

  private String comparable(String value) {
    try {
      if (kind != Kind.TEXT) {
        return canonical(value);
      }
      Optional<BigDecimal> number = Numbers.parse(value);
      if (number.isPresent()) {
        return number.get().stripTrailingZeros().toString();
      }
    } catch (BadValue e) {
      // Another Kafka version may hold what this one refuses: compare it as text.
    }
    boolean flag = value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false");
    return flag ? value.toLowerCase(Locale.ROOT) : String.join(",", words(value));
  }
}
