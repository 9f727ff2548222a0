package io.topicwarden.admission;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.topicwarden.api.KafkaConnection;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.Selector;
import io.topicwarden.api.TopicPolicy;
import io.topicwarden.cli.manifest.Kind;
import io.topicwarden.cli.manifest.Stored;
import io.topicwarden.core.Given;
import io.topicwarden.core.hazards.Evidence;
import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.plan.Planner;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.plan.Situation;
import io.topicwarden.core.policy.Past;
import io.topicwarden.core.policy.Placement;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.policy.PolicySet;
import io.topicwarden.core.policy.Usage;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.fuzz.Fuzz;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Whatever the API server stores, the operator can read, plan from and give a verdict on. */
class ReviewFuzzTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final KubernetesSerialization WATCH = new KubernetesSerialization();
  private static final Cluster CLUSTER = Given.cluster(3, Map.of());

  private record Resources(JsonNode topic, JsonNode old, JsonNode policy, JsonNode connection) {}

  @Test
  void anyStoredResourcesGiveAVerdictAndAPlan() throws InterruptedException {
    Set<Boolean> verdicts = new HashSet<>();
    Fuzz.run(
        500,
        random ->
            new Resources(
                Stored.resource(random, Kind.TOPIC),
                Stored.resource(random, Kind.TOPIC),
                Stored.resource(random, Kind.POLICY),
                Stored.resource(random, Kind.CONNECTION)),
        stored -> {
          Known known =
              new Known(
                  read(stored.connection, KafkaConnection.class),
                  PolicySet.read(List.of(read(stored.policy, TopicPolicy.class))));
          Reviews reviews = new Reviews(known);
          verdicts.add(allows(reviews, stored.policy, null));
          verdicts.add(allows(reviews, stored.topic, null));
          verdicts.add(allows(reviews, stored.topic, stored.old));
          plan(read(stored.topic, KafkaTopic.class), known);
        });
    assertThat(verdicts).containsOnly(true, false);
  }

  private static <T> T read(JsonNode stored, Class<T> type) {
    return WATCH.unmarshal(stored.toString(), type);
  }

  private static boolean allows(Reviews reviews, JsonNode object, JsonNode old) throws IOException {
    ObjectNode request = JSON.createObjectNode().put("uid", "1");
    request.putObject("kind").set("kind", object.get("kind"));
    request.set("object", object);
    request.set("oldObject", old);
    byte[] answer = reviews.answer(JSON.writeValueAsBytes(Map.of("request", request)));
    JsonNode response = JSON.readTree(answer).get("response");
    boolean allowed = response.get("allowed").asBoolean();
    assertThat(response.at("/status/message").asText().isBlank()).isEqualTo(allowed);
    assertThat(response.toString()).doesNotContain("Exception");
    return allowed;
  }

  private static void plan(KafkaTopic topic, Known known) {
    ObservedTopic live = Given.live(CLUSTER, Given.TOPIC_ID, 3, 3, Map.of("retention.ms", "1000"));
    for (ObservedTopic found : Arrays.asList(null, live)) {
      Situation situation =
          new Situation(
              topic.desired(),
              found,
              null,
              CLUSTER,
              known.declared.getSpec().reserved(),
              known.policy(topic, Past.NONE),
              topic.getStatus().memory(),
              null,
              topic.getStatus().offered(),
              Given.NOW);
      Plan plan = Planner.plan(situation, Evidence.NONE);
      if (!topic.desired().errors().isEmpty()) {
        assertThat(plan.standing().reason()).isNotEqualTo(Reason.IN_SYNC);
      }
    }
  }

  private record Known(KafkaConnection declared, PolicySet policies) implements Caches {
    @Override
    public Optional<KafkaConnection> connection(String name) {
      return Optional.of(declared);
    }

    @Override
    public Optional<String> refusal(KafkaConnection connection, String namespace) {
      Selector selector = connection.getSpec().namespaceSelector;
      return selector == null || selector.matches(Map.of("team", namespace))
          ? Optional.empty()
          : Optional.of("not this namespace");
    }

    @Override
    public Cluster cluster(String connection) {
      return CLUSTER;
    }

    @Override
    public boolean hasTopic(String connection, String name) {
      return false;
    }

    @Override
    public Policy policy(KafkaTopic topic, Past past) {
      Map<String, String> labels = topic.getMetadata().getLabels();
      Placement place = new Placement(topic.namespace(), labels, labels, topic.connectionName());
      return policies.select(place, Usage.UNKNOWN, past);
    }
  }
}
