package io.topicwarden.core.audit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.Given;
import io.topicwarden.core.plan.Change;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Review;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.policy.Written;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.ObservedTopic;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecChecksTest {
  private static final Cluster CLUSTER = Given.cluster(3, Map.of());

  /** Of a topic that is just as its spec says. */
  private static List<Finding> findings(
      int factor, String spec, String policy, boolean owned, String manifest) {
    DesiredTopic desired = Given.desired(spec);
    ObservedTopic live = Given.live(CLUSTER, "id", 1, factor, desired.settings().values());
    Policy rules = Written.policies(policy).select(Written.SHOP);
    Memory memory = owned ? Memory.presumed(live, desired, rules) : Memory.NONE;
    Review review = Review.of(Given.situation(desired, live, CLUSTER, rules, memory, Given.NOW));
    return SpecChecks.asItIs("orders", review, manifest);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          3 | ''                     | ''                                        | true  | ''
          2 | minInSyncReplicas: 3   | ''                                        | true  | critical Rule
          2 | minInSyncReplicas: 2   | ''                                        | true  | warning Caution
          1 | ''                     | ''                                        | true  | warning Caution
          3 | retention: {time: 1m}, segment: {time: 1m} | ''                    | true  | info Caution
          3 | ''                     | requiredLabels: [owner]                   | true  | warning Policy
          3 | ''                     | requiredLabels: [owner]                   | false | warning Policy
          3 | ''                     | requiredLabels: [owner], enforcement: Warn | true | info Policy
          """)
  void aFindingIsAsGraveAsWhatItPutsAtRisk(
      int factor, String spec, String policy, boolean owned, String found) {
    assertThat(
            findings(factor, spec, policy, owned, null).stream()
                .map(each -> each.severity() + " " + each.check())
                .collect(joining("; ")))
        .isEqualTo(found);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          orders.yaml | change spec.retention.time in orders.yaml
                      | import the topic, and change spec.retention.time
          """)
  void theFixNamesTheFieldAndWhereToChangeIt(String manifest, String fix) {
    assertThat(findings(3, "", "limits: [{setting: retention.time, max: 1d}]", true, manifest))
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.message())
                  .startsWith("retention.ms is 7d (inherited); it must be at most 1d");
              assertThat(finding.fix()).isEqualTo(fix);
            });
  }

  @Test
  void aTopicThatDiffersFromItsManifestIsToldFromOneThatIsMissing() {
    assertThat(drift()).isEmpty();
    assertThat(drift(new Change.Create(1, 1, Map.of())))
        .contains("Missing: it is declared, and Kafka does not have it");
    assertThat(drift(new Change.AddPartitions(1, 2)))
        .contains("Drift: the manifest would change partitions 1 -> 2");
  }

  private static Optional<String> drift(Change... changes) {
    return SpecChecks.drift("orders", List.of(changes), "orders.yaml")
        .map(finding -> finding.check() + ": " + finding.message());
  }
}
