package io.topicwarden.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartitionInfo;
import org.junit.jupiter.api.Test;

class DescriptionsTest {

  @Test
  void incompleteMetadataIsAReasonToReadAgainAndNeverAMissingTopic() {
    var noReplicas = new TopicPartitionInfo(0, null, List.of(), List.of());
    for (List<TopicPartitionInfo> partitions :
        List.of(List.<TopicPartitionInfo>of(), List.of(noReplicas))) {
      var topic = new TopicDescription("orders", false, partitions);

      assertThatThrownBy(() -> Descriptions.topic(topic, new Config(List.of()), Map.of()))
          .isInstanceOfSatisfying(
              KafkaFailure.class,
              failure -> assertThat(failure.kind()).isEqualTo(KafkaFailure.Kind.STALE));
    }
  }
}
