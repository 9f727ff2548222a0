package io.topicwarden.operator.connection;

import static io.topicwarden.testbed.Install.eventually;
import static io.topicwarden.testbed.Witness.records;
import static org.apache.kafka.common.acl.AclOperation.ALTER;
import static org.apache.kafka.common.acl.AclOperation.ALTER_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.CREATE;
import static org.apache.kafka.common.acl.AclOperation.DELETE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.plan.Reason;
import io.topicwarden.testbed.SecuredKafka;
import io.topicwarden.testbed.TopicResource;
import io.topicwarden.testbed.Witness;
import java.util.Map;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * The table in docs/security.md, row by row: without an ACL the status names it, and with it the
 * work goes on by itself.
 */
@Execution(ExecutionMode.CONCURRENT)
class AclsIT {
  private final SecuredKafka secured = SecuredKafka.shared();
  private final Witness kafka = secured.witness();
  private final ConnectedTenant tenant = new ConnectedTenant();
  private final String name = tenant.name;

  @BeforeEach
  void connectWithNoAcl() {
    secured.setPassword(name, "SCRAM-SHA-512", "secret");
    String secret = tenant.secret("login", Map.of("username", name, "password", "secret"));
    tenant
        .connect(
            secured.brokers().bootstrap(SecuredKafka.SCRAM),
            "sasl: {mechanism: SCRAM-SHA-512, secretName: %s}".formatted(secret))
        .await("Connected");
  }

  @AfterEach
  void leave() {
    tenant.close();
  }

  @Test
  void watchingTakesDescribeAndDescribeConfigs() {
    kafka.create(name, 1, 1);
    TopicResource topic = tenant.topic("", "mode: Observe");
    awaitNeed(topic, Reason.REJECTED, "DESCRIBE on the topic");
    allow(DESCRIBE);
    awaitNeed(topic, Reason.REJECTED, "DESCRIBE_CONFIGS on the topic");
    allow(DESCRIBE_CONFIGS);
    topic.awaitReady();

    kafka.alter(name, Map.of("compression.type", "lz4"));
    topic.await(Reason.DRIFTED);
  }

  @Test
  void eachWriteTakesItsOwnAcl() {
    allow(DESCRIBE, DESCRIBE_CONFIGS);
    TopicResource topic = tenant.topic("", "partitions: 1");
    goesOnWith(topic, Reason.REJECTED, CREATE);

    tenant.topic("", "partitions: 1, config: {compression.type: lz4}");
    goesOnWith(topic, Reason.REJECTED, ALTER_CONFIGS);

    tenant.topic("", "partitions: 2, config: {compression.type: lz4}");
    goesOnWith(topic, Reason.REJECTED, ALTER);

    assertThat(kafka.partitions(name)).isEqualTo(2);
    assertThat(kafka.overrides(name)).isEqualTo(Map.of("compression.type", "lz4"));
  }

  @Test
  void deletingAnEmptyTopicTakesDeleteAlone() {
    TopicResource topic = adopted(Map.of(), 0, "deletionPolicy: Delete").remove();
    awaitNeed(topic, Reason.REJECTED, "DELETE on the topic");

    allow(DELETE);

    topic.awaitGone();
    eventually().until(() -> !kafka.exists(name));
  }

  @Test
  void lookingAtRecordsTakesReadAndNoGroup() {
    TopicResource topic = adopted(Map.of(), 10, "");
    tenant.topic("", "retention: {time: 1d}");
    awaitNeed(topic, Reason.HELD, "READ on the topic");
    assertThat(kafka.overrides(name)).isEmpty();

    goesOnWith(topic, Reason.HELD, READ);

    assertThat(kafka.overrides(name)).containsKey("retention.ms");
  }

  @Test
  void weighingATopicTakesDescribeOnTheCluster() {
    TopicResource topic = adopted(Map.of(), 10, "");
    tenant.topic("", "retention: {size: 10Gi}");
    awaitNeed(topic, Reason.HELD, "DESCRIBE on the cluster");
    assertThat(kafka.overrides(name)).isEmpty();

    secured.allowOnCluster(name, DESCRIBE);

    topic.awaitReady();
  }

  @Test
  void findingReadersTakesDescribeOnTheClusterAndOnGroups() {
    allow(DELETE);
    TopicResource topic = adopted(Map.of(), 10, "deletionPolicy: Delete");
    kafka.commit(name, name, 0, 10);
    topic.remove();
    awaitNeed(topic, Reason.HELD, "DESCRIBE on the cluster");
    secured.allowOnCluster(name, DESCRIBE);
    awaitNeed(topic, Reason.HELD, "DESCRIBE on every group");
    assertThat(kafka.exists(name)).isTrue();

    secured.allow(
        name, new ResourcePattern(ResourceType.GROUP, "*", PatternType.LITERAL), DESCRIBE);

    topic.awaitGone();
    eventually().until(() -> !kafka.exists(name));
  }

  @Test
  void removingAnOverrideTakesDescribeConfigsOnTheCluster() {
    TopicResource topic = adopted(Map.of("retention.ms", "86400000"), 10, "retention: {time: 1d}");
    tenant.topic("", "");
    awaitNeed(topic, Reason.HELD, "DESCRIBE_CONFIGS on the cluster");
    assertThat(kafka.overrides(name)).containsKey("retention.ms");

    secured.allowOnCluster(name, DESCRIBE_CONFIGS);

    topic.awaitReady();
    assertThat(kafka.overrides(name)).isEmpty();
  }

  private TopicResource adopted(Map<String, String> overrides, int records, String spec) {
    kafka.create(name, 1, 1, overrides);
    kafka.produce(name, records(records));
    allow(DESCRIBE, DESCRIBE_CONFIGS, ALTER_CONFIGS);
    TopicResource topic = tenant.topic("", spec);
    topic.awaitReady();
    return topic;
  }

  private void goesOnWith(TopicResource topic, Reason meanwhile, AclOperation operation) {
    awaitNeed(topic, meanwhile, operation + " on the topic");
    allow(operation);
    topic.awaitReady();
  }

  private static void awaitNeed(TopicResource topic, Reason reason, String acl) {
    eventually().untilAsserted(() -> assertThat(topic.await(reason)).contains("ACL " + acl));
  }

  private void allow(AclOperation... operations) {
    secured.allow(name, ResourceType.TOPIC, name, operations);
  }
}
