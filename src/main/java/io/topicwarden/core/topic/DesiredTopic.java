package io.topicwarden.core.topic;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A spec after reading. A count is null where the spec leaves it alone.
 *
 * @param errors what could not be read; while there are any, nothing is planned
 */
public record DesiredTopic(
    String name,
    @Nullable Integer partitions,
    @Nullable Integer replicationFactor,
    @Nullable Boolean keyed,
    DeclaredSettings settings,
    Globs ignoreConfig,
    boolean deleteWithResource,
    Mode mode,
    List<String> approvals,
    List<Problem> errors,
    List<Problem> warnings) {

  public static final int MOST_PARTITIONS = 100_000;
  public static final int MOST_REPLICAS = Short.MAX_VALUE;

  public static DesiredTopic read(String resourceName, WrittenTopic spec) {
    List<Problem> errors = new ArrayList<>();
    List<Problem> warnings = new ArrayList<>();
    String name = requireNonNullElse(spec.topicName(), resourceName);
    if (!TopicNames.isLegal(name)) {
      errors.add(
          new Problem(
              spec.topicName() == null ? "metadata.name" : "spec.topicName",
              Text.quote(name)
                  + " is no legal topic name; use up to 249 letters, digits, '.', '_' and '-'"));
    }
    oneOf("spec.mode", spec.mode(), List.of("Manage", "Observe", "Paused"), errors);
    oneOf("spec.deletionPolicy", spec.deletionPolicy(), List.of("Retain", "Delete"), errors);
    return new DesiredTopic(
        name,
        count("spec.partitions", spec.partitions(), MOST_PARTITIONS, errors),
        count("spec.replicationFactor", spec.replicationFactor(), MOST_REPLICAS, errors),
        spec.keyed(),
        SettingsReader.read("spec", spec, errors, warnings),
        Globs.of(spec.ignoreConfig()),
        "Delete".equals(spec.deletionPolicy()),
        Mode.of(spec.mode()),
        requireNonNullElse(spec.approvals(), List.of()),
        errors,
        warnings);
  }

  /** Null, with an error added, where the count is out of range. */
  public static @Nullable Integer count(
      String field, @Nullable Long written, int most, List<Problem> errors) {
    if (written == null) {
      return null;
    } else if (written < 1 || written > most) {
      errors.add(new Problem(field, written + " is out of range; use 1 to " + most));
      return null;
    }
    return written.intValue();
  }

  private static void oneOf(
      String field, @Nullable String written, List<String> choices, List<Problem> errors) {
    if (written != null && !choices.contains(written)) {
      errors.add(
          new Problem(
              field, Text.quote(written) + " is not a choice; use " + String.join(", ", choices)));
    }
  }
}
