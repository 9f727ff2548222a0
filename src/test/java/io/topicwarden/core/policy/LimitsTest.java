package io.topicwarden.core.policy;

import static io.topicwarden.core.policy.Written.SHOP;
import static io.topicwarden.core.policy.Written.policies;
import static io.topicwarden.core.policy.Written.subject;
import static io.topicwarden.core.policy.Written.topic;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.plan.Review;
import io.topicwarden.core.rules.Subject;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Settings;
import io.topicwarden.core.topic.TopicState;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
  private static final String MONTH = "limits: [{setting: retention.time, max: 30d}]";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          retention.time, max: 30d                  | retention: {time: 720h}            |
          retention.time, max: 30d                  | retention: {time: 0s}              |
          retention.time, max: 30d                  | config: {log.retention.hours: 721} | it must be at most 30d
          log.retention.hours, max: 24              | retention: {time: 2d}              | it must be at most 1d
          retention.ms, max: 30d                    | retention: unlimited               | is unlimited
          retention.ms, min: 30d                    | retention: unlimited               |
          retention.ms, max: unlimited              | retention: unlimited               |
          retention.time, max: 1d                   |                                    | is 7d (not from this spec)
          retention.size, max: 1Ti                  | config: {retention.bytes: -5}      | it must be at most 1Ti
          retention.time, max: 30d                  | cleanupPolicy: compact             | does not delete
          retention.time, max: 30d, onlyFor: delete | cleanupPolicy: compact             |
          retention.time, max: 30d, onlyFor: delete | config: {cleanup.policy: ''}       | does not delete
          segment.time, max: 1d, onlyFor: compact   |                                    |
          segment.time, max: 1d, onlyFor: compact   | cleanupPolicy: 'delete,compact'    | is 7d
          local.retention.ms, max: 1d               |                                    | is 7d
          local.retention.ms, max: 8d               |                                    |
          max.compaction.lag.ms, max: 8d            |                                    | is unlimited
          compression.zstd.level, max: 3            | config: {compression.zstd.level: -7} |
          partitions, min: 2, max: 4                | partitions: 5                      | at least 2 and at most 4
          partitions, min: 2                        |                                    | spec.partitions: partitions is 1 (not from this spec);
          partitions, max: 4                        | partitions: 5                      | spec.partitions: partitions is 5;
          retention.time, max: 1d                   | config: {retention.ms: 2d}         | spec.config[retention.ms]: retention.ms is 2d;
          replicationFactor, allowed: [3, '5']      | replicationFactor: 5               |
          replicationFactor, allowed: [3, 5]        |                                    | one of 3, 5
          min.cleanable.dirty.ratio, max: .7        | config: {min.cleanable.dirty.ratio: 0.70} |
          min.cleanable.dirty.ratio, min: 0.1       | config: {min.cleanable.dirty.ratio: 0.0001} | at least 0.1
          compression.type, allowed: [LZ4]          | config: {compression.type: lz4}    |
          cleanupPolicy, allowed: ['delete, compact'] | cleanupPolicy: 'compact,delete'  |
          vendor.schema.check, allowed: [true]      | config: {vendor.schema.check: 'True'} |
          vendor.schema.check, allowed: [true]      |                                    | Kafka does not show
          vendor.copies, max: 3                     | config: {vendor.copies: many}      | at most '3'
          vendor.secret, allowed: [a]               | config: {vendor.secret: (hidden)}  | Kafka does not show
          """)
  void aLimitBindsTheEffectiveValue(String limit, String spec, String violation) {
    PolicySet set = policies("limits: [{setting: " + limit + "}]");

    List<Problem> found = set.select(SHOP).judge(subject(null, spec), false).violations();

    assertThat(set.reports().get(0).errors()).isEmpty();
    if (violation == null) {
      assertThat(found).isEmpty();
    } else {
      assertThat(found).singleElement().asString().contains(violation, "refused by TopicPolicy a");
    }
  }

  @Test
  void offlineAnUnknownValuePassesAndAKnownOneDoesNot() {
    Policy policy = policies(MONTH, "limits: [{setting: replicationFactor, min: 3}]").select(SHOP);

    assertThat(Review.offline(topic(""), policy).violations()).isEmpty();
    assertThat(
            Review.offline(topic("replicationFactor: 2, retention: unlimited"), policy)
                .violations())
        .hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "90d, 90d, false",
    "90d, 60d, false",
    "unlimited, 90d, false",
    "1h, 2h, false",
    "90d, 91d, true",
    "90d, unlimited, true",
    "7d, 31d, true",
    "90d, 2h, true",
    "2h, 1h, true"
  })
  void onlyAnEditThatAddsOrWorsensAViolationIsBlocked(String from, String to, boolean blocked) {
    Policy policy = policies("limits: [{setting: retention.time, min: 1d, max: 30d}]").select(SHOP);

    Policy.Judgement judgement = policy.judge(retention(from, to), false);

    assertThat(judgement.violations()).hasSize(blocked ? 1 : 0);
    assertThat(judgement.warnings()).hasSize(blocked ? 0 : 1);
  }

  @Test
  void anAdoptedTopicMustComplyInFull() {
    assertThat(policies(MONTH).select(SHOP).judge(retention("90d", "90d"), true).violations())
        .hasSize(1);
  }

  @Test
  void driftIsRepairedToAValueThatWasAcceptedBefore() {
    Subject repair = retention("1h", "90d");
    String reported =
        policies(MONTH)
            .select(SHOP)
            .judge(retention("90d", "90d"), false)
            .warnings()
            .get(0)
            .toString();

    assertThat(violations(MONTH, new Past(true, true, List.of(), Set.of()), repair)).isEmpty();
    Past edited = new Past(true, false, List.of(reported), Set.of());
    assertThat(violations(MONTH, edited, repair)).isEmpty();
    assertThat(violations(MONTH, edited, retention("1h", "91d"))).hasSize(1);
  }

  @Test
  void aRolledOutDefaultIsNoRepair() {
    Subject rolled = retention("7d", "90d");
    Subject undeclared = new Subject(topic(""), rolled.before(), rolled.after(), 3);

    assertThat(
            violations(
                MONTH + ", defaults: {retention: {time: 90d}, rollOut: true}",
                new Past(true, true, List.of(), Set.of()),
                undeclared))
        .hasSize(1);
  }

  @Test
  void aRequiredLabelStopsNewTopicsAndItsOwnRemoval() {
    String policy = "requiredLabels: [owner]";
    Subject same = subject("", "");

    assertThat(violations(policy, Past.NONE, subject(null, ""))).hasSize(1);
    assertThat(violations(policy, new Past(true, false, List.of(), Set.of()), same)).isEmpty();
    assertThat(violations(policy, new Past(true, false, List.of(), Set.of("owner")), same))
        .hasSize(1);
  }

  @Test
  void warnOnlyWarns() {
    Policy policy =
        policies(MONTH + ", enforcement: Warn, allowDelete: false, hazards: {KeyRemap: Deny}")
            .select(SHOP);

    Policy.Judgement judgement =
        policy.judge(subject(null, "retention: unlimited, deletionPolicy: Delete"), false);

    assertThat(judgement.violations()).isEmpty();
    assertThat(judgement.warnings()).hasSize(2);
    assertThat(policy.allowsDelete()).isTrue();
    assertThat(policy.handling(Hazard.KEY_REMAP)).isEqualTo(Hazard.Handling.HOLD);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          retention.time, max: 1d, onlyFor: delete | cleanupPolicy: compact  | cleanupPolicy: delete  | true
          segment.time, max: 1d, onlyFor: compact  | cleanupPolicy: delete   | cleanupPolicy: compact | true
          vendor.check, allowed: [a]               | partitions: 1           | partitions: 2          | false
          vendor.check, allowed: [a]               | config: {vendor.check: a} | partitions: 1        | true
          vendor.check, allowed: [a]               | config: {vendor.check: b} | config: {vendor.check: c} | true
          """)
  void anEditMayNotComeUnderALimitThatItBreaksNorHideAValueFromOne(
      String limit, String before, String after, boolean blocked) {
    Policy.Judgement judgement =
        policies("limits: [{setting: " + limit + "}]")
            .select(SHOP)
            .judge(subject(before, after), false);

    assertThat(judgement.violations()).hasSize(blocked ? 1 : 0);
    assertThat(judgement.warnings()).hasSize(blocked ? 0 : 1);
  }

  @ParameterizedTest
  @CsvSource({"3, 1", "0, 0"})
  void aTopicWhoseCleanupPolicyKafkaHidesMayCompact(int brokers, int violations) {
    DesiredTopic topic = topic("segment: {time: 2d}");
    TopicState state = new TopicState(1, 1, new Settings(topic.settings().values()));

    assertThat(
            violations(
                "limits: [{setting: segment.time, max: 1d, onlyFor: compact}]",
                Past.NONE,
                new Subject(topic, null, state, brokers)))
        .hasSize(violations);
  }

  @ParameterizedTest
  @CsvSource({"false, 0", "true, 1"})
  void aLostTopicIsCreatedAgainAsItWasButItsNamesakeMustComply(boolean adopting, int violations) {
    Policy policy =
        policies(MONTH).select(SHOP, Usage.UNKNOWN, new Past(true, true, List.of(), Set.of()));
    String spec = "retention: {time: 90d}";

    assertThat(policy.judge(subject(adopting ? spec : null, spec), adopting).violations())
        .hasSize(violations);
  }

  @ParameterizedTest
  @CsvSource({"true, Manage, 1", "true, Observe, 0", "false, Manage, 0"})
  void whereAdoptionIsForbiddenAnExistingTopicMayOnlyBeObserved(
      boolean exists, String mode, int violations) {
    Policy policy = policies("allowAdoption: false").select(SHOP);

    assertThat(policy.judge(subject(exists ? "" : null, "mode: " + mode), exists).violations())
        .hasSize(violations)
        .allMatch(problem -> problem.message().contains("adoption is not allowed"));
  }

  @Test
  void aBadNameIsToldThePatternsForItsNamespaceAndTheHint() {
    assertThat(
            violations(
                "names: {patterns: ['${namespace}[.].+', 'tmp-.+'], hint: ask the platform team}",
                Past.NONE,
                subject(null, "")))
        .singleElement()
        .asString()
        .startsWith(
            "spec.topicName: the name orders must match shop[.].+, tmp-.+: ask the platform team");
  }

  @Test
  void aMessageCitesOnePolicyInOneWay() {
    String refusal =
        violations(MONTH, Past.NONE, subject(null, "retention: unlimited")).get(0).message();

    assertThat(Citation.values())
        .filteredOn(way -> way.isIn(refusal))
        .containsExactly(Citation.REFUSED);
    assertThat(List.of("a", "ab", ""))
        .filteredOn(policy -> Citation.REFUSED.isIn(refusal, policy))
        .containsExactly("a");
  }

  private static Subject retention(String from, String to) {
    return subject("retention: {time: " + from + "}", "retention: {time: " + to + "}");
  }

  private static List<Problem> violations(String policy, Past past, Subject topic) {
    return policies(policy).select(SHOP, Usage.UNKNOWN, past).judge(topic, false).violations();
  }
}
