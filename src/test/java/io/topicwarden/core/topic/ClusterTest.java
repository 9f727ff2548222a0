package io.topicwarden.core.topic;

import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.Given;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClusterTest {
  private static final Broker HIDDEN = new Broker(1, null, true, Map.of());

  @Test
  void defaultsComeFromTheBrokersThatShowTheirSettings() {
    Broker shown = Given.broker(2, Given.pairs("num.partitions=6 default.replication.factor=2"));
    Cluster cluster = Cluster.of("id", List.of(HIDDEN, shown));

    assertThat(cluster.defaultPartitions()).isEqualTo(6);
    assertThat(cluster.defaultReplicationFactor()).isEqualTo(2);
    assertThat(cluster.topicDefaults()).containsExactly(shown.topicDefaults());
  }

  @Test
  void whereNoneDoesNothingIsGuessed() {
    Cluster cluster = Cluster.of("id", List.of(HIDDEN));

    assertThat(cluster.defaultPartitions()).isNull();
    assertThat(cluster.defaultReplicationFactor()).isNull();
    assertThat(cluster.topicDefaults()).isEmpty();
  }
}
