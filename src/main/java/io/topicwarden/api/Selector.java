package io.topicwarden.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.topicwarden.core.policy.WrittenPolicy;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A Kubernetes label selector, with every field described and bounded. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record Selector(
    @JsonPropertyDescription("Labels that must all be present, with these values.")
        @Nullable Map<String, String> matchLabels,
    @JsonPropertyDescription("Requirements that must all hold.") @Size(max = 100)
        @Nullable List<Requirement> matchExpressions)
    implements WrittenPolicy.LabelSelector {

  /** One requirement on a label. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Requirement(
      @JsonPropertyDescription("The label.") @Required @Nullable String key,
      @JsonPropertyDescription("In, NotIn, Exists or DoesNotExist.")
          @Required
          @Pattern("^(In|NotIn|Exists|DoesNotExist)$")
          @Nullable String operator,
      @JsonPropertyDescription("The values for In and NotIn.") @Nullable List<String> values) {

    boolean isSound() {
      boolean lists = values != null && !values.isEmpty();
      return key != null
          && String.valueOf(operator).matches(lists ? "In|NotIn" : "Exists|DoesNotExist");
    }

    boolean holds(Map<String, String> labels) {
      String value = key == null ? null : labels.get(key);
      boolean listed = value != null && values != null && values.contains(value);
      return switch (String.valueOf(operator)) {
        case "In" -> listed;
        case "NotIn" -> !listed;
        case "Exists" -> value != null;
        case "DoesNotExist" -> value == null;
        default -> false;
      };
    }
  }

  @Override
  public Set<String> keys() {
    Set<String> keys = new HashSet<>(matchLabels == null ? Set.of() : matchLabels.keySet());
    requireNonNullElse(matchExpressions, List.<Requirement>of()).forEach(r -> keys.add(r.key));
    return keys;
  }

  @Override
  public Optional<String> flaw() {
    boolean sound =
        (matchLabels == null || matchLabels.values().stream().allMatch(Objects::nonNull))
            && (matchExpressions == null
                || matchExpressions.stream().allMatch(r -> r != null && r.isSound()));
    return sound
        ? Optional.empty()
        : Optional.of(
            "each label needs a value, and each expression a key and either In or NotIn with"
                + " values, or Exists or DoesNotExist with none");
  }

  @Override
  public boolean matches(Map<String, String> labels) {
    return (matchLabels == null || labels.entrySet().containsAll(matchLabels.entrySet()))
        && (matchExpressions == null || matchExpressions.stream().allMatch(r -> r.holds(labels)));
  }
}
