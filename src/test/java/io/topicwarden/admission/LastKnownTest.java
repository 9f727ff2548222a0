package io.topicwarden.admission;

import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.Given;
import io.topicwarden.core.plan.Change;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.Reserved;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A status's pending lines are read back, so their wording is a stored format. */
class LastKnownTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          retention.ms 30d -> 1h                | retention.ms   | 2592000000
          retention.ms unlimited -> 1h          | retention.ms   | -1
          retention.ms 7d (inherited) -> 1h     | retention.ms   |
          retention.ms inherited -> 1h          | retention.ms   |
          segment.bytes 256Mi -> 1Gi (inherited) | segment.bytes | 268435456
          cleanup.policy  -> delete             | cleanup.policy | ''
          cleanup.policy "" -> delete           | cleanup.policy | ''
          vendor.mode not-inherited -> other    | vendor.mode    | not-inherited
          partitions 1 -> 2                     | retention.ms   | 3600000
          """)
  void aStoredLineGivesTheOverrideThatKafkaStillHas(String pending, String key, String value) {
    assertThat(overrides(pending).get(key)).isEqualTo(value);
  }

  @Test
  void whatAChangeSaysOfAnyKeyIsReadBack() {
    for (String key : ConfigKeys.names()) {
      String from = ConfigKeys.named(key).kafkaDefault();

      assertThat(overrides(new Change.Configure(key, from, null, null).describe()))
          .containsEntry(key, from);
      assertThat(overrides(new Change.Configure(key, null, from, from).describe()))
          .doesNotContainKey(key);
    }
  }

  private static Map<String, String> overrides(String pending) {
    KafkaTopic stored =
        Given.yaml(
            """
            metadata: {name: a}
            spec: {retention: {time: 1h}}
            status: {topicId: id, partitions: 1, replicationFactor: 1, pending: ['%s']}
            """
                .formatted(pending),
            KafkaTopic.class);
    return LastKnown.topic(stored, Reserved.DEFAULT).orElseThrow().overrides();
  }
}
