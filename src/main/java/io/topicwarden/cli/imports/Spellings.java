package io.topicwarden.cli.imports;

import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.ConfigKey;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.SettingsReader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The way that a person would write a Kafka value. Each is tried on the operator's own parser. */
final class Spellings {
  /** Helm and jq round whole numbers above this. */
  private static final long LARGEST_EXACT = 1L << 53;

  record Spelled(String field, Object value) {}

  private record Question(String key, String value, boolean typed) {}

  private final Map<Question, Optional<Spelled>> known = new HashMap<>();

  Optional<Spelled> of(String key, String value, boolean typed) {
    return known.computeIfAbsent(new Question(key, value, typed), Spellings::find);
  }

  private static Optional<Spelled> find(Question question) {
    ConfigKey key = ConfigKeys.named(question.key());
    Object tidy = tidy(key, question.value());
    String typed = question.typed() ? SettingsReader.TYPED_FIELDS.get(key.name()) : null;
    List<Spelled> candidates = new ArrayList<>();
    if (typed != null && (tidy instanceof Long || !key.name().equals(ConfigKeys.MIN_ISR))) {
      candidates.add(new Spelled(typed, tidy));
    }
    candidates.add(new Spelled("config." + key.name(), tidy));
    candidates.add(new Spelled("config." + key.name(), question.value()));
    return candidates.stream().filter(each -> readsBack(each, key, question.value())).findFirst();
  }

  private static Object tidy(ConfigKey key, String value) {
    try {
      String canonical = key.canonical(value);
      String shown = key.display(canonical);
      return switch (key.kind()) {
        case FLAG -> Boolean.valueOf(shown);
        case RATIO -> new BigDecimal(shown);
        case DURATION, SIZE, COUNT ->
            shown.matches("-?\\d{1,18}") && Math.abs(Long.parseLong(shown)) < LARGEST_EXACT
                ? Long.valueOf(shown)
                : shown;
        case SET -> canonical;
        case CHOICE, TEXT -> shown;
      };
    } catch (BadValue e) {
      return value;
    }
  }

  private static boolean readsBack(Spelled spelled, ConfigKey key, String value) {
    Draft trial = new Draft("trial", "trial", null);
    trial.set(spelled.field(), spelled.value());
    DesiredTopic read = trial.desired();
    String declared = read.settings().values().get(key.name());
    return read.errors().isEmpty() && declared != null && key.same(declared, value);
  }
}
