package io.topicwarden.core.policy;

import static io.topicwarden.core.policy.Written.SHOP;
import static io.topicwarden.core.policy.Written.policies;
import static io.topicwarden.core.policy.Written.subject;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.topic.Problem;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When a policy's quota is asked, and what it answers. Who gets the room is in QuotaBookTest. */
class QuotasTest {
  /** The namespace has "orders" with 3 partitions, if it is owned, and another topic with 5. */
  private static Policy.Judgement judge(String policy, String topic, String spec) {
    QuotaBook book = new QuotaBook();
    QuotaBook.Entry orders = entry("orders", topic.equals("owned") ? 3 : 0);
    book.put(entry("other", 5));
    book.put(orders);
    return policies(policy)
        .select(SHOP, book.asking(orders), Past.NONE)
        .judge(
            subject(topic.equals("new") ? null : "partitions: 3", spec), topic.equals("adopted"));
  }

  private static QuotaBook.Entry entry(String name, int held) {
    return new QuotaBook.Entry("shop", name, Instant.EPOCH, Map.of(), "default", held, 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          topics: 2      | new     | partitions: 3                |
          topics: 1      | new     | partitions: 3                | quota of 1 topic is used up
          topics: 0      | new     | partitions: 3                | quota of 0 topics is used up
          topics: 1      | adopted | partitions: 3                | quota of 1 topic is used up
          topics: 1      | adopted | partitions: 3, mode: Observe |
          topics: 1      | owned   | partitions: 4                |
          partitions: 8  | new     | partitions: 3                |
          partitions: 8  | new     | partitions: 4                | 8 partitions has no room for a topic with 4
          partitions: 9  | owned   | partitions: 4                |
          partitions: 9  | owned   | partitions: 5                | 9 partitions has no room for a topic with 5
          partitions: 0  | owned   | partitions: 3                |
          partitions: 0  | new     | partitions: 1                | quota of 0 partitions has no room
          """)
  void aQuotaStopsOnlyACreateAnAdoptionOrGrowth(
      String quota, String topic, String spec, String refusal) {
    List<Problem> found = judge("quota: {" + quota + "}", topic, spec).violations();

    if (refusal == null) {
      assertThat(found).isEmpty();
    } else {
      assertThat(found)
          .singleElement()
          .asString()
          .contains(refusal, "refused by TopicPolicy a")
          .matches(Quota::isCitedIn);
    }
  }

  @Test
  void aQuotaThatOnlyWarnsLetsTheTopicThrough() {
    Policy.Judgement judgement = judge("quota: {topics: 1}, enforcement: Warn", "new", "");

    assertThat(judgement.violations()).isEmpty();
    assertThat(judgement.warnings()).singleElement().asString().contains("is used up");
  }

  @Test
  void anotherViolationIsNotTakenForALackOfRoom() {
    assertThat(judge("quota: {topics: 2}, requiredLabels: [owner]", "new", "").violations())
        .singleElement()
        .matches(problem -> !Quota.isCitedIn(problem.message()));
  }

  @ParameterizedTest
  @CsvSource({
    "a, 2, 10, false",
    "a, 3, 10, true",
    "a, 2, 11, true",
    "b, 3, 11, false",
    "c, 3, 11, false"
  })
  void aNamespaceIsOverAQuotaOnlyPastIt(String policy, int topics, int partitions, boolean over) {
    PolicySet set = policies("quota: {topics: 2, partitions: 10}", "priority: 0");

    assertThat(set.isOverQuota(policy, topics, partitions)).isEqualTo(over);
  }
}
