package io.topicwarden.cli.live;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.topicwarden.api.ReassignmentSpec;
import io.topicwarden.cli.manifest.DeclaredTopic;
import io.topicwarden.cli.manifest.Diagnostic;
import io.topicwarden.cli.manifest.Inventory;
import io.topicwarden.cli.print.Terminal;
import io.topicwarden.core.hazards.Answers;
import io.topicwarden.core.hazards.Evidence;
import io.topicwarden.core.hazards.ScanBudget;
import io.topicwarden.core.move.MoveEstimate;
import io.topicwarden.core.plan.Change;
import io.topicwarden.core.plan.Plan;
import io.topicwarden.core.plan.Planner;
import io.topicwarden.core.plan.Situation;
import io.topicwarden.core.policy.Policy;
import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.Mode;
import io.topicwarden.core.topic.ObservedTopic;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Reserved;
import io.topicwarden.core.topic.Text;
import io.topicwarden.kafka.Inspector;
import io.topicwarden.kafka.KafkaFailure;
import io.topicwarden.kafka.ScanControl;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The operator's planning for the topics of one connection, with the plans left unused. */
public final class DryRun {
  /** These threads only wait, and their calls are joined into batches. */
  private static final int ASKERS = 250;

  private final LiveCluster cluster;
  private final Inventory inventory;
  private final String connection;
  private final boolean adopting;

  public DryRun(LiveCluster cluster, Inventory inventory, String connection, boolean adopting) {
    this.cluster = cluster;
    this.inventory = inventory;
    this.connection = connection;
    this.adopting = adopting;
  }

  public List<TopicPlan> plan(ScanBudget budget, Terminal terminal) throws KafkaFailure {
    List<DeclaredTopic> topics =
        inventory.topics().stream().filter(each -> each.connection().equals(connection)).toList();
    cluster.read(
        topics.stream().filter(DryRun::isLookedAt).map(t -> t.desired().name()).collect(toSet()));
    for (DeclaredTopic topic : topics) {
      ObservedTopic live = cluster.topics().get(topic.desired().name());
      if (live != null && !adopting) {
        inventory.governance().holds(topic, live.partitions());
      }
    }
    List<TopicPlan> plans = new ArrayList<>();
    List<Job> jobs = new ArrayList<>();
    for (DeclaredTopic topic : topics) {
      KafkaFailure failure = cluster.unreadable().get(topic.desired().name());
      if (!isLookedAt(topic)) {
        plans.add(new TopicPlan(topic, null, null, inventory.reviewOffline(topic)));
      } else if (failure != null) {
        Problem problem =
            new Problem(topic.nameField(), "the topic cannot be read: " + failure.getMessage());
        plans.add(
            new TopicPlan(
                topic, null, null, List.of(topic.manifest().say(Diagnostic.Level.ERROR, problem))));
      } else {
        jobs.add(new Job(topic, budget, terminal));
      }
    }
    sideBySide(jobs, Job::hasQuestions, ASKERS, job -> job.inquire(false));
    sideBySide(jobs, Job::hasQuestions, Inspector.SCANS_AT_ONCE, job -> job.inquire(true));
    Sizing sizing = new Sizing(jobs);
    jobs.forEach(job -> plans.add(TopicPlan.of(job.topic, job.plan, sizing.estimate(job))));
    return plans;
  }

  private static boolean isLookedAt(DeclaredTopic topic) {
    return topic.isReadable() && topic.desired().mode() != Mode.PAUSED;
  }

  private static void sideBySide(
      List<Job> jobs, Predicate<Job> due, int threads, Consumer<Job> work) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      jobs.stream()
          .filter(due)
          .map(job -> CompletableFuture.runAsync(() -> work.accept(job), pool))
          .toList()
          .forEach(CompletableFuture::join);
    } finally {
      pool.shutdownNow();
    }
  }

  /** One topic's plan, as evidence comes in. */
  private final class Job implements ScanControl {
    final DeclaredTopic topic;
    final Situation situation;
    private final ScanBudget budget;
    private final Terminal terminal;
    private Evidence evidence = cluster.evidence();
    private boolean mayScan;
    Plan plan;

    Job(DeclaredTopic topic, ScanBudget budget, Terminal terminal) {
      this.topic = topic;
      this.budget = budget;
      this.terminal = terminal;
      boolean owned = !adopting && cluster.topics().containsKey(topic.desired().name());
      Policy policy = inventory.governance().of(topic, owned);
      Reserved reserved = inventory.connection(connection).reserved();
      situation = cluster.situation(topic.desired(), reserved, policy, adopting);
      plan = Planner.plan(situation, evidence);
    }

    boolean hasQuestions() {
      return !plan.questions().isEmpty();
    }

    void inquire(boolean scan) {
      mayScan = scan;
      terminal.progress(() -> "looking at " + topic.desired().name());
      Inspector.Inquiry inquiry =
          cluster
              .kafka()
              .inspector()
              .inquire(situation.live(), evidence, this, known -> Planner.plan(situation, known));
      evidence = inquiry.evidence();
      plan = inquiry.plan();
    }

    @Override
    public ScanBudget budget() {
      return budget;
    }

    @Override
    public boolean mayScan() {
      return mayScan;
    }

    @Override
    public boolean goOn(long records, long offsets) {
      terminal.progress(
          () ->
              "read %s of about %s records of %s"
                  .formatted(Text.roughly(records), Text.roughly(offsets), topic.desired().name()));
      return true;
    }
  }

  /** Estimates moves, from one read of the brokers' disks. */
  private final class Sizing {
    private final Map<String, Answers.Footprint> footprints;

    Sizing(List<Job> jobs) {
      List<ObservedTopic> moving =
          jobs.stream()
              .filter(job -> factor(job) != null)
              .map(job -> requireNonNull(job.situation.live()))
              .toList();
      footprints = cluster.kafka().survey().footprints(moving, cluster.cluster());
    }

    @Nullable MoveEstimate estimate(Job job) {
      Integer factor = factor(job);
      Answers.Footprint sizes = footprints.get(job.topic.desired().name());
      if (factor == null || sizes == null) {
        return null;
      }
      try {
        Long throttle =
            ReassignmentSpec.limits(inventory.connection(connection).reassignment).throttle();
        return MoveEstimate.of(
            requireNonNull(job.situation.live()), factor, sizes, cluster.cluster(), throttle);
      } catch (BadValue reportedOnTheConnection) {
        return null;
      }
    }

    private static @Nullable Integer factor(Job job) {
      List<Change.Replicate> moves = Change.only(Change.Replicate.class, job.plan.pending());
      return moves.isEmpty() ? null : moves.get(0).to();
    }
  }
}
