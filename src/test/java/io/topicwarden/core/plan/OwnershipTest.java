package io.topicwarden.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.Given;
import io.topicwarden.core.plan.Ownership.Claim;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnershipTest {

  /** "name second flags", where flags has h for holds and c for contends. */
  private static Claim claim(String text) {
    String[] words = text.strip().split(" ", -1);
    Instant created = Given.NOW.plusSeconds(Long.parseLong(words[1]));
    return new Claim("team", words[0], created, words[2].contains("h"), words[2].contains("c"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          me 5 c  | old 1 c           | team/old
          me 5 c  | young 9 c         |
          me 5 c  | young 9 h         | team/young
          me 5 hc | old 1 c           |
          me 5 hc | old 1 hc          | team/old
          me 5 c  | observer 1 -      |
          me 5 c  | aa 5 c            | team/aa
          me 5 c  | zz 5 c            |
          me 5 hc | me 5 hc           |
          me 5 c  | old 1 c, new 9 hc | team/new
          """)
  void theHolderComesFirstAndThenTheOldest(String own, String rivals, String ahead) {
    List<Claim> others = Stream.of(rivals.split(",", -1)).map(OwnershipTest::claim).toList();

    assertThat(Ownership.aheadOf(claim(own), others).map(Claim::toString))
        .isEqualTo(Optional.ofNullable(ahead));
  }
}
