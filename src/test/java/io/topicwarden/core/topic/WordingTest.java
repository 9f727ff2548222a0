package io.topicwarden.core.topic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Patterns, and the rounded figures in messages. */
class WordingTest {

  @ParameterizedTest
  @CsvSource({
    "confluent.*, confluent.tier.enable, true",
    "confluent.*, confluentXtier, false",
    "confluent.*, my.confluent.key, false",
    "_schemas, _schemas, true",
    "_schemas, _schemas2, false",
    "*, anything, true",
    "*.ms, retention.ms, true",
    "*.ms, retention.bytes, false",
    "a*b*c, abc, true",
    "a*b*c, acb, false",
    "a*b*b, ab, false",
    "a*x*c, abc, false",
    "*a*, a, true",
    "ab*ba, aba, false"
  })
  void aStarStandsForAnyText(String pattern, String name, boolean matches) {
    assertThat(Globs.of(List.of(pattern)).matches(name)).isEqualTo(matches);
  }

  @Test
  void figuresAreRoundedAsAPersonWouldSayThem() {
    assertThat(LongStream.of(999_999, 1_000_000, 1_234_567, 1_000_000_000).mapToObj(Text::roughly))
        .containsExactly("999,999", "1.0M", "1.2M", "1.0B");
    assertThat(LongStream.of(0, 1, 1023, 1024, 3_650_722_201L).mapToObj(Sizes::roughly))
        .containsExactly("0 bytes", "1 byte", "1,023 bytes", "1.0 KiB", "3.4 GiB");
    assertThat(
            LongStream.of(0, 1000, 3_599_999, 3_600_000, 2_550_000_000L)
                .mapToObj(Durations::roughly))
        .containsExactly("0 seconds", "1 second", "59 minutes", "1 hour", "29 days");
    assertThat(Stream.of(0.0, 0.004, 0.005, 0.667).map(Text::percent))
        .containsExactly("0%", "under 1%", "1%", "67%");
    assertThat(Text.some(List.of(1, 2), 2)).isEqualTo("1, 2");
    assertThat(Text.some(List.of(1, 2, 3, 4), 2)).isEqualTo("1, 2 and 2 more");
    assertThat(Text.oneLine("abcdef", 6)).isEqualTo("abcdef");
    assertThat(Text.oneLine("abcdefg", 6)).isEqualTo("abc...");
    assertThat(Text.oneLine("🔑🔑🔑🔑", 6)).as("no half of a character").isEqualTo("🔑 ...");
  }

  @ParameterizedTest
  @CsvSource({
    "segment, segment",
    "segmnt, segment",
    "sgmnt, segment",
    "segmentxx, segment",
    "sgmn,",
    "segmxxx,",
    "mix, max",
    "mint, min",
    "mxn, min"
  })
  void aTypoIsTakenForTheNearestNameWithinTwoEditsAndThenTheFirst(String written, String meant) {
    assertThat(Spelling.nearest(written, List.of("segment", "min", "max")))
        .isEqualTo(Optional.ofNullable(meant));
  }
}
