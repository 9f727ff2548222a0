package io.topicwarden.operator.policy;

import static java.util.Objects.requireNonNullElse;

import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.topicwarden.api.Condition;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.plan.Memory;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.policy.Quota;
import io.topicwarden.core.policy.QuotaBook;
import io.topicwarden.core.policy.Usage;
import io.topicwarden.core.topic.Mode;
import io.topicwarden.operator.connection.Connections;
import io.topicwarden.operator.topic.Fleet;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** Keeps a {@link QuotaBook} true to the fleet, from the first time that a quota is asked about. */
final class Quotas {
  /** Lets a run of removals wake those that wait once. */
  private static final Duration GATHER = Duration.ofMillis(500);

  private final PolicyCache policies;
  private final Fleet fleet;
  private final Connections connections;
  private final Set<String> withRoom = ConcurrentHashMap.newKeySet();
  private final Debounced waking;
  private volatile @Nullable QuotaBook book;

  Quotas(
      PolicyCache policies, Fleet fleet, Connections connections, ScheduledExecutorService thread) {
    this.policies = policies;
    this.fleet = fleet;
    this.connections = connections;
    waking = new Debounced(thread, this::wakeThoseThatWait);
  }

  Usage granting(KafkaTopic topic) {
    return (quotas, partitions) -> book().granting(entry(topic)).request(quotas, partitions);
  }

  Usage asking(KafkaTopic topic) {
    return (quotas, partitions) -> book().asking(entry(topic)).request(quotas, partitions);
  }

  /** Reads the resource under the lock, so that an older version never replaces a newer. */
  void changed(ResourceID id) {
    QuotaBook kept = book;
    if (kept != null) {
      synchronized (this) {
        String namespace = id.getNamespace().orElseThrow();
        Optional<KafkaTopic> topic = fleet.get(id);
        if (topic.isEmpty()) {
          kept.remove(namespace, id.getName());
        }
        if (topic.isEmpty() || kept.put(entry(topic.get()))) {
          madeRoom(namespace);
        }
      }
    }
  }

  /** A create that may yet turn out to have worked keeps its grant. */
  void reported(KafkaTopic topic) {
    QuotaBook kept = book;
    if (kept != null && !isUnderWay(topic)) {
      changed(ResourceID.fromResource(topic));
      if (kept.release(topic.namespace(), topic.name())) {
        madeRoom(topic.namespace());
      }
    }
  }

  private synchronized QuotaBook book() {
    QuotaBook kept = book;
    if (kept == null) {
      QuotaBook fresh = new QuotaBook();
      // Set first: an event from now on waits for the lock, and an earlier one is in the cache.
      book = fresh;
      fleet
          .all()
          .flatMap(topic -> fleet.get(ResourceID.fromResource(topic)).stream())
          .forEach(topic -> fresh.put(entry(topic)));
      return fresh;
    }
    return kept;
  }

  private QuotaBook.Entry entry(KafkaTopic topic) {
    Memory.Owned owned = topic.getStatus().memory().topic();
    Integer live = topic.getStatus().partitions();
    int held = owned == null ? 0 : requireNonNullElse(live, owned.partitions());
    int wanted = waits(topic) ? wanted(topic, owned == null ? live : Integer.valueOf(held)) : 0;
    String created = topic.getMetadata().getCreationTimestamp();
    return new QuotaBook.Entry(
        topic.namespace(),
        topic.name(),
        created == null ? Instant.MAX : Instant.parse(created),
        topic.getMetadata().getLabels(),
        topic.connectionName(),
        held,
        wanted > held ? wanted : 0);
  }

  /** An estimate, which only keeps a place in the queue. What is granted comes from a plan. */
  private int wanted(KafkaTopic topic, @Nullable Integer live) {
    Long declared = topic.getSpec().partitions();
    if (declared != null || live != null) {
      return Math.max(declared == null ? 0 : declared.intValue(), requireNonNullElse(live, 0));
    }
    Policy policy = policies.set().select(policies.placement(topic));
    return Optional.ofNullable(policy.defaults(topic.desired()).partitions())
        .or(
            () ->
                connections.link(topic.connectionName()).map(l -> l.cluster().defaultPartitions()))
        .orElse(1);
  }

  private static boolean waits(KafkaTopic topic) {
    boolean forRoom =
        topic.reason().equals(Optional.of(Reason.POLICY_VIOLATION))
            && topic
                .getStatus()
                .ready()
                .map(Condition::message)
                .filter(Quota::isCitedIn)
                .isPresent();
    return (forRoom || isUnderWay(topic))
        && Mode.of(topic.getSpec().mode()) == Mode.MANAGE
        && !topic.isMarkedForDeletion();
  }

  private static boolean isUnderWay(KafkaTopic topic) {
    return topic.reason().filter(reason -> reason.phase() != Reason.Phase.RECONCILING).isEmpty();
  }

  private void madeRoom(String namespace) {
    withRoom.add(namespace);
    waking.runWithin(GATHER);
  }

  private void wakeThoseThatWait() {
    for (String namespace : List.copyOf(withRoom)) {
      withRoom.remove(namespace);
      for (String name : book().waiting(namespace)) {
        fleet.get(new ResourceID(name, namespace)).ifPresent(fleet::wake);
      }
    }
  }
}
