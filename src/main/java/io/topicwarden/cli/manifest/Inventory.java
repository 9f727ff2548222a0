package io.topicwarden.cli.manifest;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.api.KafkaConnectionSpec;
import io.topicwarden.api.KafkaTopicSpec;
import io.topicwarden.api.ReassignmentSpec;
import io.topicwarden.api.TopicPolicySpec;
import io.topicwarden.cli.manifest.Diagnostic.Level;
import io.topicwarden.core.plan.Planner;
import io.topicwarden.core.plan.Review;
import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Text;
import io.topicwarden.core.topic.TopicNames;
import io.topicwarden.operator.connection.ConnectionRules;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Our resources among some files. */
public final class Inventory {
  private final @Nullable String defaultNamespace;
  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private final List<DeclaredTopic> topics = new ArrayList<>();
  private final Map<String, KafkaConnectionSpec> connections = new HashMap<>();
  private final Governance governance = new Governance();
  private final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
  private final Map<List<String>, Manifest> byResourceName = new HashMap<>();
  private final Map<List<String>, DeclaredTopic> byTopicName = new HashMap<>();
  private @Nullable Manifest firstOfStrimzi;
  private int ofStrimzi;
  private int skipped;

  private Inventory(@Nullable String defaultNamespace) {
    this.defaultNamespace = defaultNamespace;
  }

  public static Inventory read(
      List<String> paths, InputStream stdin, @Nullable String defaultNamespace) {
    Inventory inventory = new Inventory(defaultNamespace);
    Sources.read(paths, stdin, inventory::add, inventory.diagnostics::add);
    inventory.diagnostics.addAll(inventory.governance.close());
    inventory.hintAtStrimzi();
    return inventory;
  }

  /** About the files and the other kinds. Each topic tells its own, given a review. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  public List<DeclaredTopic> topics() {
    return topics;
  }

  /** With every default where the files do not have it. */
  public KafkaConnectionSpec connection(String name) {
    return requireNonNullElse(connections.get(name), new KafkaConnectionSpec());
  }

  public Governance governance() {
    return governance;
  }

  public @Nullable String defaultNamespace() {
    return defaultNamespace;
  }

  public int count(Kind kind) {
    return counts.getOrDefault(kind, 0);
  }

  public int skipped() {
    return skipped;
  }

  /** What can be told of a topic with no Kafka at hand. Topics use up quotas in turn. */
  public List<Diagnostic> reviewOffline(DeclaredTopic topic) {
    Review review = Review.offline(topic.desired(), governance.of(topic, false));
    KafkaConnectionSpec connection = connections.get(topic.connection());
    String name = topic.desired().name();
    if (connection == null && !TopicNames.INTERNAL.contains(name)) {
      return topic.diagnose(review);
    }
    // With the connection at hand, whether a name is protected is no longer a guess.
    List<Problem> warnings = new ArrayList<>(review.warnings());
    warnings.removeIf(warning -> warning.message().startsWith(name + " is protected"));
    List<Diagnostic> found =
        topic.diagnose(new Review(review.errors(), review.violations(), warnings));
    if (connection(topic.connection()).reserved().protects(name)) {
      String message =
          name + " is protected, so the operator will leave it alone; remove this resource";
      found.add(topic.manifest().say(Level.WARNING, new Problem(topic.nameField(), message)));
    }
    return found;
  }

  private void add(Manifest manifest) {
    Optional<Kind> kind = Kind.of(manifest);
    if (kind.isEmpty()) {
      other(manifest);
      return;
    }
    counts.merge(kind.get(), 1, Integer::sum);
    diagnostics.addAll(manifest.remarks());
    FieldCheck check = new FieldCheck(kind.get(), manifest);
    Map<?, ?> spec = check.fitting.get("spec") instanceof Map<?, ?> fields ? fields : Map.of();
    boolean first = isFirstOfItsName(kind.get(), manifest);
    if (kind.get() == Kind.TOPIC) {
      addTopic(manifest, Wire.topic(spec), check, first);
      return;
    }
    Stream.concat(check.misfits.stream(), check.refusals.stream())
        .forEach(problem -> diagnostics.add(manifest.say(Level.ERROR, problem)));
    if (first && kind.get() == Kind.POLICY) {
      governance.addPolicy(manifest, Wire.bind(spec, TopicPolicySpec.class), check.refusals);
    } else if (first) {
      addConnection(manifest, Wire.bind(spec, KafkaConnectionSpec.class), check);
    }
  }

  private void addTopic(Manifest manifest, KafkaTopicSpec spec, FieldCheck check, boolean first) {
    DeclaredTopic topic =
        new DeclaredTopic(
            manifest,
            manifest.namespaceOr(defaultNamespace),
            requireNonNullElse(spec.connection(), "default"),
            DesiredTopic.read(manifest.name(), spec),
            check.misfits,
            check.refusals);
    topics.add(topic);
    String name = topic.desired().name();
    DeclaredTopic earlier =
        first && !name.isEmpty()
            ? byTopicName.putIfAbsent(
                List.of(topic.connection(), TopicNames.collisionKey(name)), topic)
            : null;
    if (earlier != null) {
      String place = earlier.manifest().place();
      String other = earlier.desired().name();
      diagnostics.add(
          manifest.error(
              topic.nameField(),
              other.equals(name)
                  ? "the topic %s is also declared at %s; keep one of the two"
                      .formatted(name, place)
                  : Planner.collision(name, other + " at " + place).message()));
    }
  }

  private void addConnection(Manifest manifest, KafkaConnectionSpec spec, FieldCheck check) {
    List<String> said =
        Stream.concat(check.misfits.stream(), check.refusals.stream()).map(Problem::field).toList();
    ConnectionRules.check(spec).stream()
        .filter(problem -> !said.contains(problem.field()))
        .forEach(problem -> diagnostics.add(manifest.say(Level.ERROR, problem)));
    try {
      ReassignmentSpec.limits(spec.reassignment);
    } catch (BadValue e) {
      diagnostics.add(manifest.error("spec.reassignment.throttle", String.valueOf(e.getMessage())));
    }
    connections.put(manifest.name(), spec);
  }

  private boolean isFirstOfItsName(Kind kind, Manifest manifest) {
    String namespace = kind == Kind.TOPIC ? manifest.namespaceOr(defaultNamespace) : null;
    List<String> key = List.of(kind.name(), requireNonNullElse(namespace, ""), manifest.name());
    Manifest earlier = manifest.name().isEmpty() ? null : byResourceName.putIfAbsent(key, manifest);
    if (earlier != null) {
      diagnostics.add(
          manifest.error(
              "metadata.name",
              "duplicate of the %s at %s, which this one would replace; rename or remove one"
                  .formatted(kind, earlier.place())));
    }
    return earlier == null;
  }

  private void other(Manifest manifest) {
    List<Diagnostic> slips = Kind.slips(manifest);
    diagnostics.addAll(slips);
    // Where a '---' is missing, the second resource hides the first, which may be ours.
    manifest.remarks().stream()
        .filter(remark -> Set.of("kind", "items").contains(remark.problem().field()))
        .forEach(diagnostics::add);
    if (manifest.kind().equals("Namespace") && manifest.apiVersion().equals("v1")) {
      governance.addNamespace(manifest);
    } else if (slips.isEmpty()) {
      skipped++;
    }
    if (manifest.isStrimziTopic() && ofStrimzi++ == 0) {
      firstOfStrimzi = manifest;
    }
  }

  private void hintAtStrimzi() {
    if (firstOfStrimzi != null) {
      String hint =
          "skipped %s of Strimzi, which is another kind; convert with: topicwarden import --from-strimzi"
              .formatted(Text.count(ofStrimzi, "KafkaTopic"));
      diagnostics.add(firstOfStrimzi.say(Level.NOTE, new Problem("apiVersion", hint)));
    }
  }
}
