package io.topicwarden.cli.manifest;

import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The CRDs' CEL rules, in Java, as a CEL runtime takes longer to start than a command may. A test
 * fails when a CRD gains a rule that is not here.
 */
final class CrossFieldRules {
  private static final Map<String, Predicate<Map<?, ?>>> BROKEN_WHEN =
      Map.of(
          "!has(self.minInSyncReplicas) || !has(self.replicationFactor)"
              + " || self.minInSyncReplicas <= self.replicationFactor",
          spec ->
              spec.get("minInSyncReplicas") instanceof Long minIsr
                  && spec.get("replicationFactor") instanceof Long factor
                  && minIsr > factor,
          "!has(self.cleanupPolicy) || !self.cleanupPolicy.lowerAscii().contains('compact')"
              + " || (has(self.keyed) && self.keyed)",
          spec ->
              spec.get("cleanupPolicy") instanceof String policy
                  && policy.toLowerCase(Locale.ROOT).contains("compact")
                  && !Boolean.TRUE.equals(spec.get("keyed")),
          // DesiredTopic.read refuses such a name.
          "size(self.metadata.name) <= 249 || (has(self.spec) && has(self.spec.topicName))",
          resource -> false);

  private CrossFieldRules() {}

  /** A rule about an update cannot be judged from a file. */
  static boolean covers(String rule) {
    return rule.contains("oldSelf") || BROKEN_WHEN.containsKey(rule);
  }

  static boolean isBroken(String rule, Map<?, ?> fields) {
    Predicate<Map<?, ?>> broken = BROKEN_WHEN.get(rule);
    return broken != null && broken.test(fields);
  }
}
