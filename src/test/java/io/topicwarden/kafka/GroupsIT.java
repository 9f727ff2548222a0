package io.topicwarden.kafka;

import static io.topicwarden.testbed.Install.eventually;
import static io.topicwarden.testbed.Witness.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.topicwarden.core.Given;
import io.topicwarden.core.hazards.Evidence;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.hazards.ScanBudget;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.plan.Planner;
import io.topicwarden.core.plan.Situation;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.testbed.Brokers;
import io.topicwarden.testbed.Witness;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;

/** Kafka lists no group whose coordinator is down, and does not say so. */
class GroupsIT {
  private static final String OFFSETS = "__consumer_offsets";
  private static final AclBinding HIDES_OFFSETS =
      new AclBinding(
          new ResourcePattern(ResourceType.TOPIC, OFFSETS, PatternType.LITERAL),
          new AccessControlEntry("User:*", "*", AclOperation.DESCRIBE, AclPermissionType.DENY));

  @Test
  void readersAreUnknownWhileTheirCoordinatorIsDownOrMayBe() throws Exception {
    Map<String, String> open =
        Map.of(
            "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
            "allow.everyone.if.no.acl.found", "true");
    try (Brokers brokers = Brokers.start(2, open);
        KafkaCluster cluster =
            KafkaCluster.open(Map.of("bootstrap.servers", brokers.bootstrap()))) {
      Witness kafka = brokers.witness();
      kafka.create(new NewTopic(OFFSETS, Map.of(0, List.of(2))));
      kafka.create(new NewTopic("orders", Map.of(0, List.of(1))));
      kafka.produce("orders", records(10));
      kafka.commit("billing", "orders", 0, 1);
      ObservedTopic live = cluster.reader().read("orders", null).orElseThrow();
      Situation removed =
          Given.situation(
              Given.desired("deletionPolicy: Delete"),
              live,
              cluster.describe(),
              Policy.NONE,
              Memory.NONE.owning(brokers.clusterId(), live, Map.of()),
              Instant.now());
      brokers.admin().createAcls(List.of(HIDES_OFFSETS)).all().get();
      eventually()
          .untilAsserted(
              () ->
                  assertThatThrownBy(() -> cluster.reader().read(OFFSETS, null))
                      .hasMessageContaining("denies access"));
      assertHeld(cluster, removed, true, "billing");

      brokers.stop(2);
      String refusal = "ACL DESCRIBE on " + OFFSETS + " while a broker is down";
      assertHeld(cluster, removed, false, refusal); // Before any probe has seen it go.
      assertThat(cluster.describe().brokersUp()).isOne();
      assertHeld(cluster, removed, false, refusal);

      brokers.admin().deleteAcls(List.of(HIDES_OFFSETS.toFilter())).all().get();
      eventually()
          .untilAsserted(() -> assertHeld(cluster, removed, false, "a group coordinator is down"));
    }
  }

  private static void assertHeld(
      KafkaCluster cluster, Situation removed, boolean known, String words) {
    Plan plan =
        cluster
            .inspector()
            .inquire(
                removed.live(),
                Evidence.NONE,
                () -> ScanBudget.DEFAULT,
                evidence -> Planner.planDeletion(removed, evidence))
            .plan();
    assertThat(plan.changes()).isEmpty();
    assertThat(plan.holds())
        .singleElement()
        .satisfies(
            hold -> {
              assertThat(hold.hazard()).isEqualTo(Hazard.TOPIC_IN_USE);
              assertThat(hold.message()).contains(words);
              assertThat(hold.known()).isEqualTo(known);
            });
  }
}
