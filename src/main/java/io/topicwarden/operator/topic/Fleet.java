package io.topicwarden.operator.topic;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.ResourceEventAware;
import io.javaoperatorsdk.operator.processing.event.source.controller.ControllerEventSource;
import io.topicwarden.api.Api;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.core.topic.TopicNames;
import io.topicwarden.operator.kube.Lanes;
import io.topicwarden.operator.kube.Lanes.Lane;
import io.topicwarden.operator.kube.Lanes.Urgency;
import io.topicwarden.operator.kube.Wakeups;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every KafkaTopic, from the SDK's cache, and when and where each is reconciled. */
public final class Fleet {
  private static final String BY_TOPIC = "topic";
  private static final int TOPICS_AT_ONCE = 128;

  /** Few of them read records at a time; the others fill the batches before and after a scan. */
  private static final int INQUIRIES_AT_ONCE = 64;

  private final Lanes lanes;
  private final Map<ResourceID, Tracked> tracked = new ConcurrentHashMap<>();
  private final Wakeups<KafkaTopic> wakeups = new Watcher();
  private volatile @Nullable ControllerEventSource<KafkaTopic> cache;
  private Consumer<ResourceID> changed = id -> {};

  public Fleet(Lanes lanes) {
    this.lanes = lanes;
  }

  /** Our own status writes are not news; labels are, as policies select by them. */
  public static boolean needsAnotherLook(KafkaTopic now, KafkaTopic before) {
    return now.generation() != before.generation()
        || now.isMarkedForDeletion() != before.isMarkedForDeletion()
        || !Objects.equals(now.getMetadata().getUid(), before.getMetadata().getUid())
        || !now.getMetadata().getLabels().equals(before.getMetadata().getLabels())
        || (before.hasFinalizer(Api.FINALIZER) && !now.hasFinalizer(Api.FINALIZER));
  }

  /** The listener hears of every change to a resource, our own writes too. */
  public void onChange(Consumer<ResourceID> listener) {
    changed = listener;
  }

  public Optional<KafkaTopic> get(ResourceID id) {
    return running().flatMap(topics -> topics.get(id));
  }

  public Stream<KafkaTopic> all() {
    return running().stream().flatMap(ControllerEventSource::list);
  }

  /** Not one that is gone: two events for that would make the SDK lose track of its removal. */
  public void wake(KafkaTopic topic) {
    get(ResourceID.fromResource(topic)).ifPresent(wakeups::wake);
  }

  public void wake(Predicate<KafkaTopic> affected) {
    all().filter(affected).forEach(this::wake);
  }

  /** Chooses the lane for the reconcile that the SDK is about to submit. */
  public void route(HasMetadata resource) {
    if (resource instanceof KafkaTopic topic) {
      ResourceID id = ResourceID.fromResource(topic);
      Tracked known = tracked.get(id);
      boolean scan = known != null && known.needsScan;
      lanes.expect(id, scan ? scanLane(topic) : lane(topic), urgency(topic));
    }
  }

  EventSource<?, KafkaTopic> eventSource(EventSourceContext<KafkaTopic> context) {
    ControllerEventSource<KafkaTopic> topics =
        (ControllerEventSource<KafkaTopic>) context.getPrimaryCache();
    topics.addIndexer(BY_TOPIC, topic -> List.of(TopicNames.collisionKey(topic.topicName())));
    cache = topics;
    return wakeups;
  }

  /** Ahead of any backlog, as drift may be deleting records. */
  void wakeAtOnce(KafkaTopic topic) {
    wake(topic);
    lanes.hurry(ResourceID.fromResource(topic), lane(topic));
  }

  boolean mayScan(KafkaTopic topic) {
    return lanes.isRunningIn(scanLane(topic));
  }

  /** The other resources whose topic names are this one's, or collide with it, on any cluster. */
  List<KafkaTopic> namesakes(KafkaTopic topic) {
    return running().stream()
        .flatMap(
            topics -> topics.byIndex(BY_TOPIC, TopicNames.collisionKey(topic.topicName())).stream())
        .filter(
            other ->
                !other.name().equals(topic.name()) || !other.namespace().equals(topic.namespace()))
        .toList();
  }

  Tracked track(KafkaTopic topic) {
    String uid = topic.getMetadata().getUid();
    return tracked.compute(
        ResourceID.fromResource(topic),
        (id, known) -> known != null && known.uid.equals(uid) ? known : new Tracked(uid));
  }

  Optional<Tracked> tracked(KafkaTopic topic) {
    return Optional.ofNullable(tracked.get(ResourceID.fromResource(topic)))
        .filter(known -> known.uid.equals(topic.getMetadata().getUid()));
  }

  void forget(KafkaTopic topic) {
    tracked.remove(ResourceID.fromResource(topic));
  }

  /** Lets the next reconcile see a write before the watch brings it. */
  void wrote(KafkaTopic before, KafkaTopic after) {
    running()
        .ifPresent(
            t -> t.handleRecentResourceUpdate(ResourceID.fromResource(after), after, before));
    changed.accept(ResourceID.fromResource(after));
  }

  private Optional<ControllerEventSource<KafkaTopic>> running() {
    return Optional.ofNullable(cache).filter(ControllerEventSource::isRunning);
  }

  private static Lane lane(KafkaTopic topic) {
    return new Lane(topic.connectionName(), TOPICS_AT_ONCE);
  }

  private static Lane scanLane(KafkaTopic topic) {
    return new Lane(topic.connectionName() + "/scans", INQUIRIES_AT_ONCE);
  }

  private static Urgency urgency(KafkaTopic topic) {
    long observed = requireNonNullElse(topic.getStatus().observedGeneration(), -1L);
    if (observed < 0 || topic.isMarkedForDeletion()) {
      return Urgency.NEW;
    }
    return observed == topic.generation() ? Urgency.ROUTINE : Urgency.EDITED;
  }

  private final class Watcher extends Wakeups<KafkaTopic>
      implements ResourceEventAware<KafkaTopic> {
    @Override
    public void onResourceCreated(KafkaTopic topic) {
      changed.accept(ResourceID.fromResource(topic));
    }

    @Override
    public void onResourceUpdated(KafkaTopic now, KafkaTopic before) {
      changed.accept(ResourceID.fromResource(now));
      if (now.generation() != before.generation()) {
        lanes.hurry(ResourceID.fromResource(now), lane(now));
      }
    }

    @Override
    public void onResourceDeleted(KafkaTopic topic) {
      changed.accept(ResourceID.fromResource(topic));
      namesakes(topic).forEach(this::wake);
    }
  }
}
