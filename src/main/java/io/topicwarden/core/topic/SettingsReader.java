package io.topicwarden.core.topic;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the fields that stand for Kafka keys into one map, collecting every problem. */
public final class SettingsReader {
  public static final int MOST_KEYS = 200;

  /** The typed fields, by the key that each is shorthand for. */
  public static final Map<String, String> TYPED_FIELDS =
      Map.of(
          ConfigKeys.MIN_ISR, "minInSyncReplicas",
          ConfigKeys.CLEANUP_POLICY, "cleanupPolicy",
          ConfigKeys.RETENTION_MS, "retention.time",
          ConfigKeys.RETENTION_BYTES, "retention.size",
          ConfigKeys.SEGMENT_MS, "segment.time",
          ConfigKeys.SEGMENT_BYTES, "segment.size");

  private final String root;
  private final List<Problem> errors;
  private final List<Problem> warnings;
  private final SortedMap<String, String> values = new TreeMap<>();
  private final Map<String, String> fields = new HashMap<>();

  private SettingsReader(String root, List<Problem> errors, List<Problem> warnings) {
    this.root = root;
    this.errors = errors;
    this.warnings = warnings;
  }

  /** Adds to {@code errors} and {@code warnings}, with field paths that start at {@code root}. */
  public static DeclaredSettings read(
      String root, WrittenSettings written, List<Problem> errors, List<Problem> warnings) {
    SettingsReader reader = new SettingsReader(root, errors, warnings);
    reader.typed(ConfigKeys.MIN_ISR, written.minInSyncReplicas());
    reader.typed(ConfigKeys.CLEANUP_POLICY, written.cleanupPolicy());
    Object retention = written.retention();
    boolean unlimited =
        retention != null
            && Set.of("unlimited", "-1")
                .contains(retention.toString().strip().toLowerCase(Locale.ROOT));
    reader.timeAndSize("retention", unlimited ? Map.of("time", -1, "size", -1) : retention);
    reader.timeAndSize("segment", written.segment());
    reader.config(requireNonNullElse(written.config(), Map.of()));
    return new DeclaredSettings(reader.values, reader.fields);
  }

  /** Reads a value as the typed field for {@code key} does. */
  public static String typedValue(String key, Object written) throws BadValue {
    refuseAmbiguous(ConfigKeys.named(key), ConfigKey.scalar(written));
    return ConfigKeys.named(key).canonical(written);
  }

  static String usualField(String root, String key) {
    String typed = TYPED_FIELDS.get(key);
    return typed == null ? root + ".config[" + key + "]" : root + "." + typed;
  }

  private void timeAndSize(String group, @Nullable Object written) {
    String field = root + "." + group;
    if (written instanceof Map<?, ?> members) {
      typed(group + ".ms", members.get("time"));
      typed(group + ".bytes", members.get("size"));
      for (Object name : members.keySet()) {
        if (!"time".equals(name) && !"size".equals(name)) {
          String member = field + "." + Text.oneLine(String.valueOf(name), 80);
          errors.add(new Problem(member, "unknown field; use time or size"));
        }
      }
    } else if (written != null) {
      errors.add(
          new Problem(field, "expected time, size or both; write, say, " + group + ": {time: 7d}"));
    }
  }

  private void typed(String key, @Nullable Object written) {
    if (written == null) {
      return;
    }
    String field = usualField(root, key);
    try {
      declare(field, key, typedValue(key, written));
    } catch (BadValue e) {
      errors.add(new Problem(field, String.valueOf(e.getMessage())));
    }
  }

  /** These fields name no unit, and a small bare number is rarely meant in Kafka's. */
  private static void refuseAmbiguous(ConfigKey key, String text) throws BadValue {
    if (key.kind() == ConfigKey.Kind.SET && text.isEmpty()) {
      throw new BadValue("it is empty; use delete, compact or compact,delete");
    }
    boolean time = key.kind() == ConfigKey.Kind.DURATION;
    if (!time && key.kind() != ConfigKey.Kind.SIZE) {
      return;
    }
    double bare = Numbers.parse(text).map(BigDecimal::doubleValue).orElse(-1.0);
    if (bare >= 0 && bare < (time ? Durations.HOUR : 1024)) {
      String spellings = time ? "%1$sd, %1$sh, %1$sm, %1$ss or %1$sms" : "%1$sGi, %1$sMi or %1$sB";
      throw new BadValue(
          Text.quote(text)
              + " has no unit and is ambiguous; write "
              + spellings.formatted(text)
              + (key.noLimit().isPresent() ? ", or unlimited" : ""));
    }
  }

  private void config(Map<String, ? extends @Nullable Object> config) {
    if (config.size() > MOST_KEYS) {
      errors.add(new Problem(root + ".config", "more than " + MOST_KEYS + " keys; remove some"));
      return;
    }
    for (String name : new TreeSet<>(config.keySet())) {
      String field = root + ".config[" + Text.oneLine(name, 256) + "]";
      try {
        KeySpelling spelling = KeySpelling.of(name);
        Object written = config.get(name);
        if (written == null) {
          warnings.add(new Problem(field, "it has no value, so it counts as absent"));
          continue;
        }
        declare(field, spelling.key(), spelling.canonical(written));
        if (!spelling.key().equals(name)) {
          warnings.add(
              new Problem(
                  field, "this is a broker's spelling; it is applied as " + spelling.key()));
        }
      } catch (BadValue e) {
        errors.add(new Problem(field, String.valueOf(e.getMessage())));
      }
    }
  }

  private void declare(String field, String key, String value) throws BadValue {
    String earlier = values.putIfAbsent(key, value);
    fields.putIfAbsent(key, field);
    if (earlier != null && !earlier.equals(value)) {
      throw new BadValue(
          "it sets %s to %s, but %s sets it to %s; keep one of them"
              .formatted(
                  key,
                  ConfigKeys.display(key, value),
                  fields.get(key),
                  ConfigKeys.display(key, earlier)));
    }
  }
}
