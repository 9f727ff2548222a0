package io.topicwarden.core.hazards;

import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.Given;
import io.topicwarden.core.topic.Settings;
import io.topicwarden.core.topic.TopicState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is remembered as spent. How approvals lift holds is in the golden plans. */
class ApprovalsTest {
  private static final Approval CUT = cut("3600000", 7);
  private static final TopicState AT_ONE_HOUR =
      new TopicState(12, 2, new Settings(Map.of("retention.ms", "3600000")));

  private static Approval cut(String target, int days) {
    return new Approval(
        Hazard.RETENTION_CUT, "retention.ms=" + target, Given.NOW.plus(Duration.ofDays(days)));
  }

  private static Approvals given(List<Approval> given, List<Approval> spent) {
    return new Approvals(given, spent, List.of(), Given.NOW);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "RetentionCut retention.ms=3600000 until 2027-01-09T12:00:00Z",
        "  retentioncut   retention.ms=3600000\nuntil 2027-01-09T12:00:00.000Z\n",
        "RetentionCut retention.ms=3600000 until 2027-01-09T13:00:00+01:00"
      })
  void anotherSpellingIsTheSameApprovalAndSoCannotBeUsedAgain(String text) {
    assertThat(Approval.parse(text)).contains(CUT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "RetentionCut",
        "RetentionCut until 2027-01-09T12:00:00Z",
        "RetentionCut retention.ms=3600000",
        "RetentionCut retention.ms=3600000 till 2027-01-09T12:00:00Z",
        "RetentionCut retention.ms=3600000 until tomorrow",
        "Everything retention.ms=3600000 until 2027-01-09T12:00:00Z"
      })
  void otherTextApprovesNothing(String text) {
    assertThat(Approval.parse(text)).isEmpty();
  }

  @Test
  void oneThatIsUsedIsSpent() {
    assertThat(given(List.of(CUT), List.of()).spentAfter(List.of(CUT), null)).containsExactly(CUT);
  }

  @Test
  void oneWhoseTargetWasReachedWithoutItIsSpentAndOneForLaterIsNot() {
    Approval growth = new Approval(Hazard.KEY_REMAP, "partitions=12", CUT.until());
    Approval halfReached =
        new Approval(
            Hazard.DURABILITY_LOSS, "replicationFactor=2 min.insync.replicas=1", CUT.until());
    Approval fewer = new Approval(Hazard.DURABILITY_LOSS, "replicationFactor=2", CUT.until());
    Approvals approvals =
        given(List.of(CUT, cut("1000", 7), growth, halfReached, fewer), List.of());

    assertThat(approvals.spentAfter(List.of(), AT_ONE_HOUR)).containsExactly(CUT, growth, fewer);
    assertThat(approvals.spentAfter(List.of(), null)).isEmpty();
  }

  @Test
  void oneDatedTooFarAheadIsSpentSoThatItNeverComesAlive() {
    assertThat(
            given(List.of(cut("1000", 31), cut("1000", 30)), List.of()).spentAfter(List.of(), null))
        .containsExactly(cut("1000", 31));
  }

  @Test
  void expiredOnesAreForgottenOnlyWhenAWriteIsDueAnyway() {
    List<Approval> old = List.of(cut("1000", -1), cut("2000", 400), cut("3000", 2));

    assertThat(given(List.of(cut("3600000", -1)), old).spentAfter(List.of(), AT_ONE_HOUR))
        .isEqualTo(old);
    assertThat(given(List.of(CUT), old).spentAfter(List.of(CUT), null))
        .containsExactly(cut("3000", 2), CUT);
  }

  @ParameterizedTest
  @CsvSource({"4096, true", "4097, false"})
  void textPastTheLimitIsNotRead(int length, boolean read) {
    String padded = ("%-" + length + "s").formatted(CUT);

    assertThat(Approval.parse(padded).isPresent()).isEqualTo(read);
  }
}
