package io.topicwarden.core.policy;

import static io.topicwarden.core.topic.ConfigKeys.LOCAL_RETENTION_BYTES;
import static io.topicwarden.core.topic.ConfigKeys.LOCAL_RETENTION_MS;
import static io.topicwarden.core.topic.ConfigKeys.RETENTION_BYTES;
import static io.topicwarden.core.topic.ConfigKeys.RETENTION_MS;

import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.ConfigKey;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.KeySpelling;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Settings;
import io.topicwarden.core.topic.SettingsReader;
import io.topicwarden.core.topic.Spelling;
import io.topicwarden.core.topic.TopicState;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a limit is on: one of the two counts, or a Kafka key.
 *
 * @param written the spelling in the policy, which decides what a bare number means
 */
record Setting(ConfigKey key, String written) {
  static final Setting PARTITIONS = count("partitions", DesiredTopic.MOST_PARTITIONS);
  private static final Setting FACTOR = count("replicationFactor", DesiredTopic.MOST_REPLICAS);
  private static final BigDecimal UNLIMITED = BigDecimal.valueOf(Long.MAX_VALUE);
  private static final Map<String, String> FALLS_BACK_TO =
      Map.of(LOCAL_RETENTION_MS, RETENTION_MS, LOCAL_RETENTION_BYTES, RETENTION_BYTES);

  static Setting named(String written) throws BadValue {
    Map<String, Setting> fields = new TreeMap<>();
    Stream.of(PARTITIONS, FACTOR).forEach(count -> fields.put(count.written, count));
    SettingsReader.TYPED_FIELDS.forEach(
        (key, field) -> fields.put(field, new Setting(ConfigKeys.named(key), field)));
    Setting field = fields.get(written);
    if (field != null) {
      return field;
    }
    // Passed on as a vendor's key, a misspelt field would bind nothing.
    Optional<String> meant = Spelling.nearest(written, fields.keySet());
    if (!ConfigKeys.names().contains(written) && meant.isPresent()) {
      throw new BadValue("there is no such setting; did you mean " + meant.get() + "?");
    }
    String key = KeySpelling.of(written).key();
    if (!key.contains(".") && !ConfigKeys.names().contains(key)) {
      throw new BadValue(
          "there is no such setting; use a Kafka key or " + String.join(", ", fields.keySet()));
    }
    return new Setting(ConfigKeys.named(key), written);
  }

  String name() {
    return key.name();
  }

  String read(Object value) throws BadValue {
    if (isCount()) {
      return key.canonical(value);
    }
    return SettingsReader.TYPED_FIELDS.containsValue(written)
        ? SettingsReader.typedValue(name(), value)
        : KeySpelling.of(written).canonical(value);
  }

  /** The value in force, which for retention is not always the key's. Empty where unknown. */
  Optional<String> in(TopicState state) {
    if (isCount()) {
      Integer count = equals(PARTITIONS) ? state.partitions() : state.replicationFactor();
      return Optional.ofNullable(count).map(Object::toString);
    }
    Settings settings = state.settings();
    String total = FALLS_BACK_TO.get(name());
    String source = total != null && settings.number(name()).orElse(0) == -2 ? total : name();
    return FALLS_BACK_TO.containsValue(source) && !settings.deletes()
        ? Optional.of("-1")
        : settings.get(source).filter(value -> !value.equals(ObservedTopic.HIDDEN));
  }

  /** A value's place in the order, where no limit is above all others. Empty for a word. */
  Optional<BigDecimal> amount(String value) {
    try {
      BigDecimal amount = new BigDecimal(value);
      boolean unlimited = amount.signum() < 0 && key.noLimit().isPresent();
      return Optional.of(unlimited ? UNLIMITED : amount);
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  boolean isDeclaredIn(DesiredTopic desired) {
    if (isCount()) {
      return (equals(PARTITIONS) ? desired.partitions() : desired.replicationFactor()) != null;
    }
    return desired.settings().values().containsKey(name())
        && !desired.ignoreConfig().matches(name());
  }

  String fieldIn(DesiredTopic desired) {
    return isCount() ? "spec." + name() : desired.settings().fieldOf(name());
  }

  private boolean isCount() {
    return equals(PARTITIONS) || equals(FACTOR);
  }

  private static Setting count(String name, int most) {
    return new Setting(new ConfigKey(name, ConfigKey.Kind.COUNT, 1, most, "", List.of()), name);
  }
}
