package io.topicwarden.core.plan;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.Given;
import io.topicwarden.core.hazards.Answers.Group;
import io.topicwarden.core.hazards.Approval;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.Broker;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Durations;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Partition;
import io.topicwarden.core.topic.Reserved;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each folder under plans/ has cases.yaml and the plans expected of it. Run with -Dupdate to write
 * the plans, and read the difference before committing it.
 */
class GoldenPlansTest {
  private static final Path FOLDERS = Path.of("src/test/resources/plans");

  /** One case. Lists of pairs are written "a=1 b=2". */
  public static final class Case {
    public String name;
    public String spec = "";

    /** The live topic's overrides; absent where there is no topic. */
    public String live;

    public int partitions = 3;
    public int factor = 3;
    public Integer inSync;
    public boolean foreignMove;

    /** The factor of partition 0, where it differs. */
    public Integer uneven;

    public Integer movingTo;
    public String collidesWith;

    /** Each "count keys age": keys is none, distinct, same or tombstone. */
    public List<String> records = List.of();

    /** Each "name offset", with "reading" after it for a live group. */
    public List<String> groups = List.of();

    public List<String> brokers = List.of("", "", "");
    public List<String> denied = List.of();

    /** One of owned, new, lost and lost-compacted. */
    public String memory = "owned";

    public String remembered;
    public List<String> spent = List.of();
    public List<String> offered = List.of();
    public String defaults;
    public String rolledOut;
    public Map<String, Hazard.Handling> handling = Map.of();
    public boolean deleting;
  }

  static Stream<String> folders() throws IOException {
    try (Stream<Path> folders = Files.list(FOLDERS)) {
      return folders.map(folder -> folder.getFileName().toString()).sorted().toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("folders")
  void plansAsExpected(String folder) throws IOException, BadValue {
    StringBuilder plans = new StringBuilder();
    for (Case one :
        Given.yaml(Files.readString(FOLDERS.resolve(folder + "/cases.yaml")), Case[].class)) {
      plans.append(plan(one)).append("\n");
    }
    Path expected = FOLDERS.resolve(folder + "/expected.txt");
    if (Boolean.getBoolean("update")) {
      Files.writeString(expected, plans);
    }
    assertThat(expected).content().isEqualTo(plans.toString());
  }

  private static String plan(Case one) throws BadValue {
    ModelTopic topic = topic(one);
    Situation situation =
        new Situation(
            Given.desired(one.spec),
            one.live == null ? null : unsettled(one, topic.observe()),
            one.collidesWith,
            topic.cluster,
            Reserved.DEFAULT,
            policy(one),
            memory(one),
            one.movingTo,
            Approval.parseAll(one.offered),
            Given.NOW);
    Plan plan = topic.plan(situation, one.deleting ? Planner::planDeletion : Planner::plan);

    StringBuilder text = new StringBuilder("# " + one.name + "\n");
    BiConsumer<String, Object> line = (label, value) -> text.append(label + ": " + value + "\n");
    line.accept(plan.standing().reason().toString(), plan.standing().message());
    plan.changes().forEach(change -> line.accept("  do", change.describe()));
    plan.waiting().forEach(change -> line.accept("  wait", change.describe()));
    plan.spends().forEach(approval -> line.accept("  spend", approval));
    new TreeMap<>(plan.defaults())
        .forEach((key, value) -> line.accept("  remember", key + "=" + value));
    if (!topic.asked.isEmpty()) {
      line.accept("  asked", String.join(", ", topic.asked));
    }
    assertThat(plan.holds())
        .allMatch(hold -> hold.known() != hold.finding().contains("cannot be checked"));
    return text.toString();
  }

  private static ModelTopic topic(Case one) throws BadValue {
    List<Broker> brokers = new ArrayList<>();
    for (String config : one.brokers) {
      int id = brokers.size() + 1;
      brokers.add(
          switch (config) {
            case "hidden" -> new Broker(id, null, true, Map.of());
            case "down" -> new Broker(id, null, false, Given.broker(id, Map.of()).config());
            default -> Given.broker(id, Given.pairs(config));
          });
    }
    ModelTopic topic = new ModelTopic(Cluster.of("cluster-id", brokers));
    if (one.live != null) {
      Map<String, String> overrides = new HashMap<>();
      for (var pair : Given.pairs(one.live).entrySet()) {
        overrides.put(pair.getKey(), ConfigKeys.named(pair.getKey()).canonical(pair.getValue()));
      }
      topic.apply(new Change.Create(one.partitions, one.factor, overrides));
      topic.id = Given.TOPIC_ID;
    }
    for (String batch : one.records) {
      String[] words = batch.split(" ", -1);
      Instant timestamp = Given.NOW.minusMillis(Durations.parse(words[2], 1));
      for (int i = 0; i < Integer.parseInt(words[0]); i++) {
        String key = words[1].equals("same") ? "key" : "key-" + topic.records.size();
        topic.write(words[1].equals("none") ? null : key, words[1].equals("tombstone"), timestamp);
      }
    }
    for (String group : one.groups) {
      String[] words = group.split(" ", -1);
      topic.groups.add(new Group(words[0], words.length > 2, Map.of(0, Long.parseLong(words[1]))));
    }
    topic.denied.addAll(one.denied);
    return topic;
  }

  /** Gives partition 0 fewer replicas in sync, or a move by another tool. */
  private static ObservedTopic unsettled(Case one, ObservedTopic live) {
    List<Partition> layout = new ArrayList<>(live.layout());
    List<Integer> replicas =
        layout.get(0).replicas().subList(0, requireNonNullElse(one.uneven, one.factor));
    List<Integer> adding = one.foreignMove ? List.of(9) : List.of();
    layout.set(
        0,
        new Partition(
            0,
            1,
            Stream.concat(replicas.stream(), adding.stream()).toList(),
            replicas.subList(0, requireNonNullElse(one.inSync, replicas.size())),
            adding,
            one.foreignMove ? List.of(1) : List.of()));
    return ObservedTopic.of(live.name(), live.id(), layout, live.overrides(), live.inherited());
  }

  private static Memory memory(Case one) {
    String id = one.memory.equals("owned") ? Given.TOPIC_ID : "lost-id";
    boolean compacts = one.memory.equals("lost-compacted");
    Memory.Owned owned =
        new Memory.Owned("cluster-id", id, 5, 2, compacts, Given.pairs(one.remembered), null);
    return new Memory(one.memory.equals("new") ? null : owned, Approval.parseAll(one.spent), false);
  }

  private static Policy policy(Case one) {
    return new Policy() {
      @Override
      public Defaults defaults(DesiredTopic desired) {
        return one.defaults == null
            ? Defaults.NONE
            : new Defaults(6, 3, Given.pairs(one.defaults), Given.pairs(one.rolledOut));
      }

      @Override
      public Hazard.Handling handling(Hazard hazard) {
        return one.handling.getOrDefault(hazard.toString(), Hazard.Handling.HOLD);
      }
    };
  }
}
