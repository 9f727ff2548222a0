package io.topicwarden.testbed;

import static io.topicwarden.testbed.Install.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.dsl.Resource;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.KafkaTopicStatus;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.plan.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** One KafkaTopic, as its user handles it. */
public final class TopicResource {
  private final Install install;
  private final String namespace;
  private final String name;
  private String spec;

  TopicResource(Install install, String namespace, String name) {
    this.install = install;
    this.namespace = namespace;
    this.name = name;
  }

  public String name() {
    return name;
  }

  /** The spec is the inside of a YAML flow map: {@code "partitions: 3, retention: {time: 1d}"}. */
  public TopicResource apply(String spec) {
    this.spec = spec;
    install.apply(KafkaTopic.class, namespace, name, spec);
    return this;
  }

  /** Adds each approval that the status offers to the spec last applied, and gives them. */
  public List<String> approve() {
    List<String> offers = status().held().stream().map(KafkaTopicStatus.Held::approval).toList();
    install.apply(
        KafkaTopic.class,
        namespace,
        name,
        spec.replaceFirst(", approvals: .*", "") + ", " + approvals(offers));
    return offers;
  }

  public static String approvals(List<String> texts) {
    return texts.stream().map(text -> "'" + text + "'").collect(joining(", ", "approvals: [", "]"));
  }

  public Resource<KafkaTopic> resource() {
    return install.client().resources(KafkaTopic.class).inNamespace(namespace).withName(name);
  }

  public KafkaTopic get() {
    return resource().get();
  }

  public KafkaTopicStatus status() {
    return get().getStatus();
  }

  public String version() {
    return get().getMetadata().getResourceVersion();
  }

  public KafkaTopicStatus awaitReady() {
    return awaitStatus(Reason.IN_SYNC);
  }

  /** Gives the message on Ready. */
  public String await(Reason reason) {
    return awaitStatus(reason).ready().orElseThrow().message();
  }

  /** Gives the hold's message. Fails if any other hazard is held too. */
  public String awaitHeld(Hazard... hazards) {
    List<KafkaTopicStatus.Held> held = awaitStatus(Reason.HELD).held();
    assertThat(held)
        .extracting(KafkaTopicStatus.Held::hazard)
        .containsExactlyInAnyOrder(Stream.of(hazards).map(Hazard::toString).toArray(String[]::new));
    return held.stream().map(KafkaTopicStatus.Held::message).collect(joining("\n"));
  }

  /** Waits for a reason at the current generation, and checks the conditions against kstatus. */
  public KafkaTopicStatus awaitStatus(Reason reason) {
    AtomicReference<KafkaTopic> seen = new AtomicReference<>();
    eventually()
        .untilAsserted(
            () -> {
              seen.set(get());
              assertThat(seen.get().reason())
                  .as("%s: %s", name, seen.get().getStatus())
                  .contains(reason);
            });
    KafkaTopicStatus status = seen.get().getStatus();
    List<String> expected =
        new ArrayList<>(List.of("Ready=" + (reason == Reason.IN_SYNC ? "True" : "False")));
    if (reason.phase() != Reason.Phase.SETTLED) {
      expected.add(reason.phase() == Reason.Phase.STALLED ? "Stalled=True" : "Reconciling=True");
    }
    assertThat(status.conditions()).map(c -> c.type() + "=" + c.status()).isEqualTo(expected);
    return status;
  }

  /** Fails if the resource is written to over several drift scans. */
  public void assertSettled() {
    String version = version();
    Install.throughout(() -> assertThat(version()).as("%s", get().getStatus()).isEqualTo(version));
  }

  public TopicResource remove() {
    resource().delete();
    return this;
  }

  public void awaitGone() {
    eventually()
        .untilAsserted(
            () -> assertThat(Optional.ofNullable(get()).map(KafkaTopic::getStatus)).isEmpty());
  }

  /** Each as "Type Reason: message". */
  public List<String> events() {
    return install.client().v1().events().inNamespace(namespace).list().getItems().stream()
        .filter(event -> event.getInvolvedObject().getName().equals(name))
        .map(event -> event.getType() + " " + event.getReason() + ": " + event.getMessage())
        .toList();
  }

  public void awaitEvent(String... parts) {
    eventually()
        .untilAsserted(() -> assertThat(events()).anySatisfy(e -> assertThat(e).contains(parts)));
  }
}
