package io.topicwarden.core.policy;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Counts and quota queues are read from stored statuses, so these words must go on being read. */
class StatusWordsTest {
  @Test
  void aCitationCountsOnlyAtTheEndOfAProblem() {
    String both =
        "spec.a: low (refused by TopicPolicy one); spec.b: high (refused by TopicPolicy two)";

    assertThat(Citation.REFUSED.isIn(both, "one")).isTrue();
    assertThat(Citation.REFUSED.isIn(both, "two")).isTrue();
    assertThat(Citation.REFUSED.isIn(both, "on")).isFalse();
    assertThat(Citation.REFUSED.isIn("spec.a: 'x (refused by TopicPolicy one)' is no size", "one"))
        .isFalse();
  }

  @Test
  void aQuotaCountsOnlyAtTheStartOfAProblem() {
    assertThat(Quota.isCitedIn("metadata.namespace: the namespace's quota of 2 topics is used up"))
        .isTrue();
    assertThat(
            Quota.isCitedIn("spec.a: low; spec.partitions: the namespace's quota of 9 partitions"))
        .isTrue();
    assertThat(
            Quota.isCitedIn("spec.topicName: it must match a.*: mind the namespace's quota of 5"))
        .isFalse();
  }
}
