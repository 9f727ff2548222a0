package io.topicwarden.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.api.Condition;
import io.topicwarden.core.plan.Reason;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArgoHealthTest {
  private static Object resource(long generation, Reason reason) {
    List<Condition> conditions =
        Condition.of(
            reason == Reason.IN_SYNC,
            reason.phase(),
            reason.toString(),
            "why",
            null,
            Instant.EPOCH);
    return Map.of(
        "metadata",
        Map.of("generation", generation),
        "status",
        Map.of("observedGeneration", 1, "conditions", conditions));
  }

  @ParameterizedTest
  @EnumSource(Reason.class)
  void everyReasonHasItsHealth(Reason reason) throws IOException {
    String health =
        switch (reason.phase()) {
          case RECONCILING -> "Progressing";
          case STALLED -> "Degraded";
          case SETTLED -> reason == Reason.IN_SYNC ? "Healthy" : "Suspended";
        };

    assertThat(ArgoHealth.of(resource(1, reason))).isEqualTo(health + ": " + reason + ": why");
    assertThat(ArgoHealth.of(resource(2, reason))).startsWith("Progressing: Waiting");
  }

  @Test
  void aResourceThatTheOperatorHasNotSeenIsProgressing() throws IOException {
    Map<String, Integer> metadata = Map.of("generation", 1);

    assertThat(ArgoHealth.of(Map.of("metadata", metadata))).startsWith("Progressing");
    assertThat(
            ArgoHealth.of(Map.of("metadata", metadata, "status", Map.of("observedGeneration", -1))))
        .startsWith("Progressing");
  }
}
