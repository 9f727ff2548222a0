package io.topicwarden.core.policy;

import static io.topicwarden.core.policy.Written.SHOP;
import static io.topicwarden.core.policy.Written.policies;
import static io.topicwarden.core.policy.Written.subject;
import static io.topicwarden.core.policy.Written.topic;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.api.KafkaTopic;
import io.topicwarden.api.TopicPolicy;
import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.plan.Review;
import io.topicwarden.core.rules.Subject;
import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.DesiredTopic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicySetTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          priority: 0                                                              | true
          namespaceSelector: {}, topicSelector: {}, connections: []                | true
          namespaceSelector: {matchLabels: {tier: gold}}, connections: [default]   | true
          namespaceSelector: {matchLabels: {tier: tin}}                            | false
          topicSelector: {matchExpressions: [{key: pii, operator: Exists}]}        | false
          connections: [other]                                                     | false
          topicSelector: {matchExpressions: [{key: pii, operator: In}]}            | true
          """)
  void selectsByNamespaceLabelsAndConnection(String spec, boolean selected) {
    assertThat(policies(spec).selecting(SHOP)).isEqualTo(selected ? List.of("a") : List.of());
  }

  @Test
  void aPolicyThatMayNotSelectTheNamespaceOnlyWarns() {
    String rules = ", defaults: {partitions: 9}, limits: [{setting: partitions, max: 9}]";
    Placement unknown = new Placement("shop", null, Map.of(), "default");
    Policy perhaps =
        policies("namespaceSelector: {matchLabels: {tier: gold}}" + rules).select(unknown);
    Policy byName =
        policies("namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}" + rules)
            .select(unknown);

    Review review = Review.offline(topic("partitions: 10"), perhaps);

    assertThat(review.violations()).isEmpty();
    assertThat(review.warnings()).singleElement().asString().contains("if the policy selects");
    assertThat(perhaps.defaults(topic("")).partitions()).isNull();
    assertThat(Review.offline(topic("partitions: 10"), byName).violations()).hasSize(1);
  }

  @Test
  void priorityAndThenTheNameSettleEachDefault() {
    Policy policy =
        policies(
                "defaults: {partitions: 1, replicationFactor: 1, retention: {time: 1s}, segment:"
                    + " {time: 1s}, rollOut: true}",
                "defaults: {replicationFactor: 2}",
                "priority: 1, defaults: {partitions: 3, retention: {time: 3s}}")
            .select(SHOP);

    assertThat(policy.defaults(topic("")))
        .isEqualTo(
            new Policy.Defaults(
                3,
                1,
                Map.of("retention.ms", "3000", "segment.ms", "1000"),
                Map.of("segment.ms", "1000")));
    assertThat(policy.defaults(topic("cleanupPolicy: compact")).config())
        .containsOnlyKeys("segment.ms");
  }

  @Test
  void theStrictestWins() {
    Policy policy =
        policies(
                "priority: 9, hazards: {RetentionCut: Allow, KeyRemap: Allow, StateLost: Hold},"
                    + " allowTakeover: true, allowDelete: true",
                "hazards: {RetentionCut: Hold, statelost: deny}, allowTakeover: false, allowDelete:"
                    + " false")
            .select(SHOP);

    assertThat(
            Stream.of(
                Hazard.RETENTION_CUT, Hazard.KEY_REMAP, Hazard.STATE_LOST, Hazard.TOPIC_IN_USE))
        .map(hazard -> policy.handling(hazard).name())
        .containsExactly("HOLD", "ALLOW", "DENY", "HOLD");
    assertThat(List.of(policy.allowsTakeover(), policy.allowsDelete(), policy.allowsAdoption()))
        .containsExactly(false, false, true);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          limits: [{setting: retention.time, max: 7}]               | ambiguous
          limits: [{setting: retention.tiem, max: 7d}]              | did you mean retention.time?
          limits: [{setting: retention, max: 7d}]                   | there is no such setting
          limits: [{setting: log.cleaner.threads, max: 7}]          | broker setting
          limits: [{setting: partitions, maximum: 7}]               | it limits nothing
          limits: [{setting: partitions, min: 8, max: 7}]           | min is above max
          limits: [{setting: partitions, allowed: [null]}]          | not null
          limits: [{setting: partitions, min: 8, declaredOnly: true}] | would escape
          limits: [{setting: compression.type, min: lz4}]           | use allowed
          limits: [null]                                            | names no setting
          defaults: {retention: {tme: 1d}}                          | spec.defaults.retention.tme
          hazards: {RetentionCat: Deny}                             | no such hazard
          hazards: {RetentionCut: null}                             | use Hold, Allow or Deny
          quota: {}                                                 | give topics
          quota: {topics: -1}                                       | as 0 or more
          quota: {partitions: -1}                                   | as 0 or more
          enforcement: Off                                          | use Enforce or Warn
          topicSelector: {matchExpressions: [null]}                 | spec.topicSelector
          names: {patterns: ['(a']}                                 | missing closing )
          names: {patterns: ['*-events']}                           | write .*
          names: {patterns: ['${team}-.*']}                         | only placeholder
          names: {patterns: ['{namespace}-.*']}                     | only placeholder
          names: {patterns: ['(((a{200}){200}){200}){200}']}        | too large
          names: {patterns: ['a{1000}']}                            | too large
          names: {patterns: ['a{250}']}                             | too large
          names: {patterns: ['(a{100}){100}']}                      | too large
          names: {patterns: ['']}                                   | 1 to 512 characters
          names: {patterns: []}                                     | give 1 to 20 patterns
          """)
  void aBrokenPolicyNamesTheCauseAndStopsNewTopics(String spec, String cause) {
    PolicySet set = policies(spec);

    assertThat(set.reports().get(0).errors()).singleElement().asString().contains(cause);
    assertThat(set.select(SHOP).judge(subject(null, ""), false).violations())
        .anyMatch(problem -> problem.message().contains("cannot be read"));
    assertThat(set.select(SHOP).judge(subject("", ""), false).violations()).isEmpty();
  }

  @Test
  void aBrokenPolicyShutsWhatItMightForbidAndAllowsNothingMore() {
    Subject longer = subject("", "retention: {time: 90d}");
    Subject wider = subject("", "partitions: 2");
    Policy named =
        policies(
                "limits: [{setting: retention.time, max: x}], hazards: {KeyRemap: Allow},"
                    + " allowTakeover: true")
            .select(SHOP);
    Policy unnamed = policies("limits: [{setting: nonsense, max: 1}]").select(SHOP);

    assertThat(named.judge(longer, false).violations()).hasSize(1);
    assertThat(named.judge(wider, false).violations()).isEmpty();
    assertThat(unnamed.judge(wider, false).violations()).hasSize(1);
    assertThat(named.handling(Hazard.KEY_REMAP)).isEqualTo(Hazard.Handling.HOLD);
    assertThat(named.allowsTakeover()).isFalse();
    assertThat(policies("hazards: {Retention: Deny}").select(SHOP).handling(Hazard.RETENTION_CUT))
        .isEqualTo(Hazard.Handling.DENY);
  }

  @Test
  void aDefaultOutsideItsOwnLimitIsPointedOut() {
    assertThat(
            policies("defaults: {partitions: 1}, limits: [{setting: partitions, min: 2}]")
                .reports()
                .get(0)
                .warnings())
        .singleElement()
        .asString()
        .contains("partitions 1 is outside");
  }

  @ParameterizedTest
  @CsvSource({
    "shop, shop.order-placed-events, true",
    "shop, shop.orders, false",
    "shop, shop-eu.order-placed-events, false",
    "shop, shop.order-placed-events-2, false",
    "shop-eu, shop-eu.order-placed-events, true",
    ", any.order-placed-events, true",
    ", order-placed-events, false"
  })
  void theMultiTeamExampleKeepsATeamToItsPrefix(String namespace, String name, boolean fits)
      throws IOException {
    Placement placement =
        new Placement(
            namespace, Map.of("topicwarden.io/tenant", ""), Map.of("owner", "x"), "default");

    Review review =
        Review.offline(topic("topicName: " + name), example("multi-team").select(placement));

    assertThat(review.violations()).hasSize(fits ? 0 : 1);
  }

  @Test
  void aPatternThatWouldBacktrackForEverIsAnswered() {
    Policy policy = policies("names: {patterns: ['((a+)+)+(.*a){20}b']}").select(SHOP);

    assertThat(Review.offline(topic("topicName: " + "a".repeat(249)), policy).violations())
        .hasSize(1);
  }

  @Test
  void theProductionExampleAcceptsTheExampleTopicsInSilence() throws IOException {
    Policy policy = example("production").select(SHOP);
    try (Stream<Path> files = Files.list(Path.of("examples/topics"))) {
      assertThat(files)
          .isNotEmpty()
          .allSatisfy(
              file -> {
                KafkaTopic topic = Written.YAML.unmarshal(Files.readString(file), KafkaTopic.class);
                assertThat(Review.offline(topic.desired(), policy))
                    .isEqualTo(new Review(List.of(), List.of(), List.of()));
              });
    }
  }

  @Test
  void theProductionExampleWarnsOfEachUnusualValue() throws IOException {
    DesiredTopic unusual =
        topic(
            "partitions: 3, retention: {time: 31d, size: 49GB}, segment: {time: 59m, size: 99MB},"
                + " config: {max.message.bytes: 11Mi, compression.type: gzip,"
                + " min.cleanable.dirty.ratio: 0.71}");

    Review review = Review.offline(unusual, example("production").select(SHOP));

    assertThat(review.violations()).isEmpty();
    assertThat(review.warnings()).filteredOn(w -> Citation.ADVISED.isIn(w.message())).hasSize(8);
  }

  @ParameterizedTest
  @ValueSource(strings = {"production", "development", "multi-team"})
  void theExamplesAreSound(String name) throws IOException {
    assertThat(example(name).reports())
        .containsExactly(new PolicySet.Report(name, List.of(), List.of()));
  }

  @Test
  void theOrderInWhichPoliciesAreListedSettlesNothing() {
    TopicPolicy first = Written.policy("a", "defaults: {partitions: 1}");
    TopicPolicy second = Written.policy("b", "defaults: {partitions: 2}");

    assertThat(PolicySet.read(List.of(second, first)).select(SHOP).defaults(topic("")).partitions())
        .isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          priority: 0          | priority: 0                             | true  | false | true
          connections: [other] | connections: [other], allowDelete: false | true | false | true
          allowAdoption: true  | allowAdoption: false                    | false | false | true
          allowDelete: true    | allowDelete: false                      | true  | false | false
          priority: 0          | allowAdoption: false, enforcement: Warn | true  | false | true
          priority: 0          | allowTakeover: true                     | true  | true  | true
          priority: 0          | allowTakeover: true, enforcement: Warn  | true  | true  | true
          allowTakeover: true  | allowTakeover: false                    | true  | false | true
          """)
  void adoptionAndDeletionNeedNoLeaveAndATakeoverDoes(
      String one, String other, boolean adoption, boolean takeover, boolean delete) {
    Policy policy = policies(one, other).select(SHOP);

    assertThat(List.of(policy.allowsAdoption(), policy.allowsTakeover(), policy.allowsDelete()))
        .containsExactly(adoption, takeover, delete);
  }

  @Test
  void retentionIsNotRolledOutToACompactOnlyTopicAndNothingBesideABrokenPolicy() {
    String rollOut =
        "defaults: {retention: {time: 1d, size: 1Gi}, segment: {time: 1h}, rollOut: true}";

    assertThat(policies(rollOut).select(SHOP).defaults(topic("cleanupPolicy: compact")).rolledOut())
        .containsOnlyKeys("segment.ms");
    assertThat(policies(rollOut, "quota: {}").select(SHOP).defaults(topic("")).rolledOut())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {setting: partitions, max: x}                       | false
          {setting: partitions, max: x, enforcement: Warn}    | false
          null                                                | false
          {setting: partitions, max: x, enforcement: Enforce} | true
          """)
  void aBrokenPolicyThatOnlyWarnsStopsNothing(String limit, boolean stops) {
    Policy.Judgement judgement =
        policies("enforcement: Warn, limits: [" + limit + "]")
            .select(SHOP)
            .judge(subject(null, ""), false);

    assertThat(judgement.violations()).hasSize(stops ? 1 : 0);
    assertThat(judgement.warnings()).hasSize(stops ? 0 : 1);
  }

  @Test
  void driftIsRepairedUnderABrokenPolicy() {
    Policy policy =
        policies("limits: [{setting: nonsense, max: 1}]")
            .select(SHOP, Usage.UNKNOWN, new Past(true, true, List.of(), Set.of()));

    assertThat(policy.judge(subject("", "retention: {time: 90d}"), false).violations()).isEmpty();
  }

  static Stream<Arguments> sizes() {
    IntFunction<String> limits =
        count -> "limits: " + Collections.nCopies(count, "{setting: partitions, max: 9}");
    IntFunction<String> patterns =
        count -> "names: {patterns: " + Collections.nCopies(count, "a") + "}";
    IntFunction<String> length = count -> "names: {patterns: [" + "a".repeat(count) + "]}";
    IntFunction<String> repeats =
        count -> "names: {patterns: ['[a-z]{1,%d}-[a-z]{1,%1$d}-[a-z]{1,%1$d}']}".formatted(count);
    return Stream.of(
        Arguments.of(limits, 200, "more than 200"),
        Arguments.of(patterns, 20, "1 to 20 patterns"),
        Arguments.of(length, 512, "1 to 512 characters"),
        Arguments.of(repeats, 249, "repeats are too large"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("sizes")
  void aPolicyAtAStatedLimitIsReadAndOnePastItIsNot(
      IntFunction<String> spec, int most, String cause) {
    assertThat(policies(spec.apply(most)).reports().get(0).errors()).isEmpty();
    assertThat(policies(spec.apply(most + 1)).reports().get(0).errors())
        .singleElement()
        .asString()
        .contains(cause);
  }

  @Test
  void aPatternServesMoreNamespacesThanItRemembers() throws BadValue {
    NamePattern pattern = NamePattern.read("${namespace}[.].+");

    assertThat(IntStream.range(0, 5000).mapToObj(i -> "team" + i))
        .allMatch(
            team ->
                pattern.matches(team + ".orders", team) && !pattern.matches("shop.orders", team));
  }

  @Test
  void aPolicyCountsAsOneEvenWhereItIsBroken() {
    assertThat(List.of(policies().isEmpty(), policies("quota: {}").isEmpty()))
        .containsExactly(true, false);
  }

  private static PolicySet example(String name) throws IOException {
    String yaml = Files.readString(Path.of("examples/policies", name + ".yaml"));
    return PolicySet.read(List.of(Written.YAML.unmarshal(yaml, TopicPolicy.class)));
  }
}
