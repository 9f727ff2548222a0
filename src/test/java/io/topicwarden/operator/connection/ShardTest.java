package io.topicwarden.operator.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.topicwarden.core.topic.BadValue;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShardTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shard=a                            | true
          shard == a                         | true
          shard=b                            | false
          shard!=a                           | false
          absent!=a                          | true
          shard                              | true
          !shard                             | false
          shard in (b, a)                    | true
          shard notin (a,b)                  | false
          shard in (a,b), example.org/tier=1 | true
          shard=a,example.org/tier=2         | false
          """)
  void selectsAsKubectlDoes(String selector, boolean selected) throws BadValue {
    assertThat(Shard.parse(selector).includes(Map.of("shard", "a", "example.org/tier", "1")))
        .isEqualTo(selected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "shard: a", "shard=a,", "shard in ()", "shard in (a", "shard=a b"})
  void refusesWhatIsNoSelector(String selector) {
    assertThatThrownBy(() -> Shard.parse(selector)).hasMessageContaining("write shard=a");
  }

  @Test
  void eachSelectorHasOneLeaseHoweverItIsWritten() throws BadValue {
    assertThat(Shard.parse("x=1, y in (b,a)").defaultLease())
        .isEqualTo(Shard.parse("y in (a, b),x==1").defaultLease())
        .isNotEqualTo(Shard.parse("x=2, y in (a,b)").defaultLease())
        .isNotEqualTo(Shard.ALL.defaultLease());
  }
}
