package io.topicwarden.operator.leader;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TermTest {
  @ParameterizedTest(name = "{3}")
  @CsvSource({
    "0, 0, 13000, just renewed",
    "9999, 9999, 3001, the last moment",
    "10000, 10000, 0, run out",
    "1000, 60000, 0, the machine was suspended",
    "11000, -60000, 0, the clock was set back"
  })
  void theWindowClosesBeforeAStandbyMayLead(long ticked, long shown, long window, String when) {
    Duration left = new Term(0, 0).writeWindow(ticked * 1_000_000, shown);

    assertThat(left).as(when).isEqualTo(Duration.ofMillis(window));
    assertThat(left.plusMillis(ticked)).isLessThan(Term.LEASE);
  }
}
