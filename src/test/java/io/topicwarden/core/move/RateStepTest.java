package io.topicwarden.core.move;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RateStepTest {
  private static final String KEY = Rate.KEYS.get(0);

  /** The record is "values set/earlier value"; an edit is a value, or "-" for a removal. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          an unset rate is taken                    |          |          | 100 | true  | 100/       | 100 |
          an earlier rate is noted                  |          | 7        | 100 | true  | 100/7      | 100 |
          an equal rate is not ours                 |          | 100      | 100 | true  |            |     |
          a hidden rate could not be put back       |          | (hidden) | 100 | true  |            |     |
          a rate in force is left alone             | 100/7    | 100      | 100 | true  | 100/7      |     |
          one recorded but never set is set         | 100/7    | 7        | 100 | true  | 100/7      | 100 |
          one cleared by another tool is set again  | 100/7    |          | 100 | true  | 100/       | 100 |
          one retuned by hand is left alone         | 100/7    | 55       | 100 | true  | 100/7      |     |
          a new throttle is applied                 | 100/7    | 100      | 200 | true  | 100,200/7  | 200 |
          also where ours is hidden                 | 100/     | (hidden) | 200 | true  | 100,200/   | 200 |
          the earlier rate is put back              | 100/7    | 100      | 100 | false |            |     | 7
          also after a crash in mid-change          | 100,200/ | 100      | 200 | false |            |     | -
          also when the throttle is lifted          | 100/     | 100      |     | true  |            |     | -
          a rate that is someone else's now stays   | 100/7    | 55       | 100 | false |            |     |
          what its owner has cleared stays cleared  | 100/7    |          | 100 | false |            |     |
          """)
  void onlyWhatWeSetIsPutBack(
      String name,
      String recorded,
      String live,
      Long throttle,
      boolean copying,
      String next,
      String borrow,
      String giveBack) {
    RateStep step =
        RateStep.of(
            rates(recorded),
            copying ? Set.of(1) : Set.of(),
            throttle,
            Map.of(1, live == null ? Map.of() : Map.of(KEY, live)));

    assertThat(step.next().stream().filter(rate -> rate.key().equals(KEY)))
        .as(name)
        .isEqualTo(rates(next));
    assertThat(edit(step.borrow())).isEqualTo(borrow);
    assertThat(edit(step.giveBack())).isEqualTo(giveBack);
  }

  @Test
  void theRateOfABrokerThatIsDownStaysOnRecord() {
    assertThat(RateStep.of(rates("100/7"), Set.of(), 100L, Map.of()))
        .isEqualTo(new RateStep(Map.of(), rates("100/7"), Map.of()));
  }

  @Test
  void theRecordKeepsItsOrderWhenABrokerGoesDown() {
    Map<Integer, Map<String, String>> unset = Map.of(1, Map.of(), 2, Map.of());
    List<Rate> recorded = RateStep.of(List.of(), Set.of(1, 2), 100L, unset).next();
    Map<String, String> set = Map.of(Rate.KEYS.get(0), "100", Rate.KEYS.get(1), "100");

    assertThat(RateStep.of(recorded, Set.of(1, 2), 100L, Map.of(1, set)).next())
        .hasSize(4)
        .isEqualTo(recorded);
  }

  private static List<Rate> rates(String text) {
    if (text == null) {
      return List.of();
    }
    String[] parts = text.split("/", -1);
    return List.of(
        new Rate(1, KEY, List.of(parts[0].split(",")), parts[1].isEmpty() ? null : parts[1]));
  }

  private static String edit(Map<Integer, List<Edit>> edits) {
    return edits.getOrDefault(1, List.of()).stream()
        .filter(edit -> edit.key().equals(KEY))
        .map(edit -> requireNonNullElse(edit.value(), "-"))
        .findAny()
        .orElse(null);
  }
}
