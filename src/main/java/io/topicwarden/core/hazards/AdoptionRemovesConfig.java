package io.topicwarden.core.hazards;

import static java.util.stream.Collectors.joining;

import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.ObservedTopic;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A topic that is not yet ours has overrides that someone set and the spec does not repeat. */
public final class AdoptionRemovesConfig {
  private static final Pattern PLAIN_YAML = Pattern.compile("-?[\\w.]+(,[\\w.]+)*");

  private AdoptionRemovesConfig() {}

  public static Optional<Exposure> of(ObservedTopic live, List<String> removed) {
    if (removed.isEmpty()) {
      return Optional.empty();
    }
    String lines = removed.stream().map(key -> line(live, key)).collect(joining());
    Optional<String> harm =
        Optional.of(
            "would remove settings that the spec does not give. To keep them, paste this into the"
                + " spec:\n  config:"
                + lines
                + "\n");
    return Optional.of(
        Exposure.ofRecords(
            Hazard.ADOPTION_REMOVES_CONFIG,
            "remove=" + String.join(",", removed),
            "adopting the topic",
            evidence -> harm));
  }

  private static String line(ObservedTopic live, String key) {
    String value = ConfigKeys.named(key).display(live.overrides().getOrDefault(key, ""));
    boolean plain = PLAIN_YAML.matcher(value).matches();
    return "\n    " + key + ": " + (plain ? value : "'" + value.replace("'", "''") + "'");
  }
}
