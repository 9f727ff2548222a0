package io.topicwarden.faults;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.TopicPolicy;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.plan.Reason;
import io.topicwarden.testbed.Install;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/**
 * Breaks things at random while producers write and specs are edited, and then checks what is left.
 * The seed fixes the faults and the choices; timing is the machine's.
 *
 * <p>Usage: bin/run-class faults.FaultRun SEED FAULTS [HAZARD-TO-ALLOW]
 */
public final class FaultRun implements AutoCloseable {
  private final Site site = new Site();
  private final Ledgers ledgers = new Ledgers(site.brokers.bootstrap());
  private final ScheduledExecutorService producers = Executors.newSingleThreadScheduledExecutor();
  private final List<Team> teams = new ArrayList<>();
  private final Map<Fault, Integer> struck = new EnumMap<>(Fault.class);
  private final Random faults;
  private final Random edits;

  FaultRun(long seed) {
    faults = new Random(seed);
    edits = new Random(~seed);
    for (Team.Habit habit : Team.Habit.values()) {
      for (int i = 0; i < 3; i++) {
        teams.add(
            new Team(
                habit,
                site.install.topic(habit.name().toLowerCase(Locale.ROOT) + "-" + i),
                ledgers));
      }
    }
    teams.forEach(team -> team.topic.awaitReady());
    teams.forEach(Team::fill);
    ledgers.flush();
    List<Team> careful = teams.stream().filter(team -> team.habit == Team.Habit.CAREFUL).toList();
    var unused =
        producers.scheduleWithFixedDelay(
            () -> careful.forEach(team -> ledgers.write(team.topic.name(), 2, Duration.ZERO)),
            0,
            200,
            TimeUnit.MILLISECONDS);
  }

  public static void main(String[] args) {
    // In processes of their own, brokers can be killed and not merely stopped.
    if (System.getProperty("kafka.classpath") == null) {
      System.setProperty("kafka.classpath", System.getProperty("java.class.path"));
      System.setProperty(
          "kafka.flags",
          "-Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
              + " -Dslf4j.provider=org.slf4j.simple.SimpleServiceProvider");
    }
    int exitCode = 1;
    try (FaultRun run = new FaultRun(Long.parseLong(args[0]))) {
      if (args.length > 2) {
        run.switchOff(Hazard.named(args[2]).orElseThrow());
      }
      run.strike(Integer.parseInt(args[1]));
      System.out.println(run.check());
      exitCode = 0;
    } catch (RuntimeException | AssertionError e) {
      e.printStackTrace(System.out);
    } finally {
      System.exit(exitCode);
    }
  }

  void switchOff(Hazard guard) {
    site.install.apply(TopicPolicy.class, null, "careless", "hazards: {" + guard + ": Allow}");
  }

  /** In shuffled rounds, so that each kind of fault comes about equally often. */
  void strike(int count) {
    List<Fault> round = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      if (round.isEmpty()) {
        round.addAll(List.of(Fault.values()));
        Collections.shuffle(round, faults);
      }
      Fault fault = round.remove(0);
      site.leader();
      editForAMoment();
      System.out.println(
          Instant.now().truncatedTo(ChronoUnit.SECONDS) + " fault " + (i + 1) + ": " + fault);
      fault.strike(site, faults, this::editForAMoment);
      struck.merge(fault, 1, Integer::sum);
    }
  }

  /** Ends just after an edit, so that the fault which follows finds the operator at work. */
  void editForAMoment() {
    for (int i = 0; i < 16; i++) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(edits.nextInt(150)));
      try {
        teams.get(edits.nextInt(teams.size())).act(edits);
      } catch (KubernetesClientException removedMeanwhile) {
        // As a person would, the team tries something else later.
      }
    }
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(edits.nextInt(60)));
  }

  /** Gives the run's figures, or fails. */
  String check() {
    producers.shutdown();
    site.leader();
    Aftermath aftermath = new Aftermath(site);
    Install.eventually()
        .atMost(Duration.ofMinutes(6))
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(
            () -> {
              site.keepTwoOperatorsRunning();
              aftermath.assertEveryReasonIsTrue();
              aftermath.assertNoMoveOrThrottleIsLeft();
            });
    aftermath.assertQuiet();
    assertNoRecordIsLost();
    Map<String, Long> reasons =
        teams.stream()
            .map(
                team ->
                    Optional.ofNullable(team.topic.get())
                        .flatMap(KafkaTopic::reason)
                        .map(Reason::toString)
                        .orElse("removed"))
            .collect(groupingBy(reason -> reason, TreeMap::new, Collectors.counting()));
    return "faults %s; %d edits, %d approvals, %d records acknowledged and none lost without approval; at the end %s"
        .formatted(
            struck,
            teams.stream().mapToInt(team -> team.edits).sum(),
            teams.stream().mapToInt(team -> team.approvalsGiven).sum(),
            ledgers.acknowledged(),
            reasons);
  }

  void assertNoRecordIsLost() {
    ledgers.flush();
    for (Team team : teams) {
      if (team.habit != Team.Habit.FLEETING) {
        assertThat(ledgers.missing(team.topic.name()).size())
            .as("records of %s lost without approval", team.topic.name())
            .isZero();
      }
    }
  }

  @Override
  public void close() {
    producers.shutdownNow();
    ledgers.close();
    site.close();
  }
}
