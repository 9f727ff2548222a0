package io.topicwarden.core.hazards;

import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.Given;
import io.topicwarden.core.topic.Cluster;
import io.topicwarden.core.topic.Durations;
import io.topicwarden.core.topic.ObservedTopic;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The figures for a topic that retention has been at already, so that no log starts at 0. */
class RetentionCutTest {
  /** Partition 0 has 100 records of 10 bytes, 1 has 50, and 2 has none but a file yet to go. */
  private static final Evidence EVIDENCE =
      Evidence.NONE
          .with(
              new Question.Offsets(),
              new Answers.Extent(
                  Map.of(0, 1000L, 1, 200L, 2, 70L), Map.of(0, 1100L, 1, 250L, 2, 70L)))
          .with(new Question.Bytes(), new Answers.Footprint(Map.of(0, 1000L, 1, 500L, 2, 5000L)))
          .with(
              new Question.Groups(),
              new Answers.Readers(List.of(new Answers.Group("billing", false, Map.of(0, 1010L)))))
          .with(
              new Question.Ages(Durations.HOUR),
              new Answers.AgeScan(25, true, Durations.DAY, Map.of(0, 1025L)));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          retention.bytes=1000 |
          retention.bytes=500  | would delete about 50 records (about 500 bytes), the oldest of 1 partition; group billing has not read about 40 of them
          retention.bytes=250  | would delete about 100 records (about 1,000 bytes), the oldest of 2 partitions; group billing has not read about 90 of them
          retention.ms=3600000 | would expire 25 records (about 250 bytes), the oldest from 1 day ago; group billing has not read about 15 of them
          """)
  void onlyStoredRecordsAreCounted(String limit, String harm) throws NoEvidence {
    Cluster cluster = Given.cluster(1, Map.of());
    ObservedTopic live = Given.live(cluster, "id", 3, 1, Map.of());
    ObservedTopic cut = Given.live(cluster, "id", 3, 1, Given.pairs(limit));

    Exposure exposure =
        RetentionCut.of(new Transition(live, live.state(), cut.state())).orElseThrow();

    assertThat(exposure.verdict().harm(EVIDENCE)).isEqualTo(Optional.ofNullable(harm));
  }
}
