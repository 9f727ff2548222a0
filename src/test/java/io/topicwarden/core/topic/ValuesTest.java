package io.topicwarden.core.topic;

import static io.topicwarden.core.Given.desired;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.topicwarden.core.Given;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What people write, and what Kafka is sent. */
class ValuesTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          retention: {time: 604800000}                     | retention.ms=604800000
          retention: {time: "604800000"}                   | retention.ms=604800000
          retention: {time: 6.048e+08}                     | retention.ms=604800000
          retention: {time: "6.048e+08"}                   | retention.ms=604800000
          retention: {time: 7d}                            | retention.ms=604800000
          retention: {time: 168h}                          | retention.ms=604800000
          retention: {time: 1w}                            | retention.ms=604800000
          retention: {time: P7D}                           | retention.ms=604800000
          retention: {time: P1W}                           | retention.ms=604800000
          retention: {time: " 7 Days "}                    | retention.ms=604800000
          retention: {time: 7D}                            | retention.ms=604800000
          retention: {time: 3600000}                       | retention.ms=3600000
          retention: {time: 1h30m}                         | retention.ms=5400000
          retention: {time: 1.5h}                          | retention.ms=5400000
          retention: {time: PT1H30M}                       | retention.ms=5400000
          retention: {time: 6m}                            | retention.ms=360000
          retention: {time: 45s}                           | retention.ms=45000
          retention: {time: 500ms}                         | retention.ms=500
          retention: {time: -1}                            | retention.ms=-1
          retention: {time: Unlimited, size: unlimited}    | retention.ms=-1 retention.bytes=-1
          retention: unlimited                             | retention.ms=-1 retention.bytes=-1
          retention: {size: 1073741824}                    | retention.bytes=1073741824
          retention: {size: 1Gi}                           | retention.bytes=1073741824
          retention: {size: 1GiB}                          | retention.bytes=1073741824
          retention: {size: 1 gib}                         | retention.bytes=1073741824
          retention: {size: 1G}                            | retention.bytes=1000000000
          retention: {size: 1GB}                           | retention.bytes=1000000000
          retention: {size: 1.5Ki}                         | retention.bytes=1536
          retention: {size: 1024}                          | retention.bytes=1024
          retention: {size: 7B}                            | retention.bytes=7
          retention: {size: 2k}                            | retention.bytes=2000
          segment: {time: 1d, size: 1Mi}                   | segment.ms=86400000 segment.bytes=1048576
          minInSyncReplicas: 2                             | min.insync.replicas=2
          cleanupPolicy: Compact                           | cleanup.policy=compact
          cleanupPolicy: "delete, compact"                 | cleanup.policy=compact,delete
          config: {cleanup.policy: [delete, COMPACT]}      | cleanup.policy=compact,delete
          config: {cleanup.policy: "[compact, delete]"}    | cleanup.policy=compact,delete
          config: {cleanup.policy: ""}                     | cleanup.policy=
          config: {retention.ms: 7}                        | retention.ms=7
          config: {retention.ms: "604_800_000"}            | retention.ms=604800000
          config: {retention.ms: 315576000000}             | retention.ms=315576000000
          config: {retention.ms: 9007199254740993}         | retention.ms=9007199254740993
          config: {retention.ms: 9223372036854775807}      | retention.ms=9223372036854775807
          config: {retention.ms: 9.223372036854776e+18}    | retention.ms=9223372036854775807
          config: {max.compaction.lag.ms: unlimited}       | max.compaction.lag.ms=9223372036854775807
          config: {segment.bytes: 2147483647}              | segment.bytes=2147483647
          config: {preallocate: true}                      | preallocate=true
          config: {preallocate: "True"}                    | preallocate=true
          config: {min.cleanable.dirty.ratio: "0.50"}      | min.cleanable.dirty.ratio=0.5
          config: {min.cleanable.dirty.ratio: .5}          | min.cleanable.dirty.ratio=0.5
          config: {min.cleanable.dirty.ratio: 0}           | min.cleanable.dirty.ratio=0.0
          config: {min.cleanable.dirty.ratio: 1}           | min.cleanable.dirty.ratio=1.0
          config: {compression.type: LZ4}                  | compression.type=lz4
          config: {compression.gzip.level: -1}             | compression.gzip.level=-1
          config: {min.insync.replicas: "2 "}              | min.insync.replicas=2
          config: {message.timestamp.type: logappendtime}  | message.timestamp.type=LogAppendTime
          config: {confluent.tier.local.hotset.ms: 1d}     | confluent.tier.local.hotset.ms=86400000
          config: {flush.bytes: 1Ki}                       | flush.bytes=1024
          config: {vendor.key: " Mixed "}                  | vendor.key=Mixed
          config: {vendor.key: "1e+06"}                    | vendor.key=1000000
          config: {vendor.key: 1.5e+7}                     | vendor.key=15000000
          config: {vendor.key: [a, b]}                     | vendor.key=a,b
          retention: {time: 7d}, config: {retention.ms: 1w} | retention.ms=604800000
          """)
  void readsAsTheCleanForm(String spec, String expected) {
    DesiredTopic topic = desired(spec);

    assertThat(topic.errors()).isEmpty();
    assertThat(topic.warnings()).isEmpty();
    assertThat(topic.settings().values()).isEqualTo(Given.pairs(expected));
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          log.retention.ms,                1000, retention.ms,              1000
          log.retention.minutes,           2,    retention.ms,              120000
          log.retention.hours,             24,   retention.ms,              86400000
          log.retention.hours,             -1,   retention.ms,              -1
          log.retention.hours,             7d,   retention.ms,              604800000
          log.segment.bytes,               1Gi,  segment.bytes,             1073741824
          log.segment.ms,                  1d,   segment.ms,                86400000
          log.roll.hours,                  1,    segment.ms,                3600000
          log.cleaner.min.cleanable.ratio, 0.7,  min.cleanable.dirty.ratio, 0.7
          message.max.bytes,               2Mi,  max.message.bytes,         2097152
          """)
  void aBrokerSpellingIsAppliedWithAWarning(String written, String value, String key, String sent) {
    DesiredTopic topic = desired("config: {" + written + ": " + value + "}");

    assertThat(topic.settings().values()).isEqualTo(Map.of(key, sent));
    assertThat(Problem.join(topic.warnings()))
        .contains("spec.config[" + written + "]", "as " + key);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          retention: {time: 7}                       | spec.retention.time | 7d, 7h, 7m, 7s or 7ms, or unlimited
          retention: {time: 604800}                  | spec.retention.time | ambiguous
          retention: {time: 0}                       | spec.retention.time | ambiguous
          retention: {time: 6M}                      | spec.retention.time | write 6m for minutes
          retention: {time: P6M}                     | spec.retention.time | write days
          retention: {time: 1y}                      | spec.retention.time | write days
          retention: {time: 7d and more}             | spec.retention.time | not a duration
          retention: {time: 7x}                      | spec.retention.time | not a duration
          retention: {time: ""}                      | spec.retention.time | not a duration
          retention: {time: -7d}                     | spec.retention.time | not a duration
          retention: {time: -2}                      | spec.retention.time | use -1 or more
          retention: {time: "1,5d"}                  | spec.retention.time | has a comma
          retention: {time: 0.5ms}                   | spec.retention.time | whole number of milliseconds
          retention: {time: [7d]}                    | spec.retention.time | not a list
          retention: {size: 100m}                    | spec.retention.size | 100Mi (powers of 1024) or 100M
          retention: {size: 1g}                      | spec.retention.size | 1Gi (powers of 1024) or 1G
          retention: {size: 50}                      | spec.retention.size | 50Gi, 50Mi or 50B
          retention: {size: 0.1Ki}                   | spec.retention.size | whole number of bytes
          retention: {size: 7d}                      | spec.retention.size | not a size
          retention: {size: 9000Pi}                  | spec.retention.size | 64 bits
          retention: {tyme: 7d}                      | spec.retention.tyme | use time or size
          retention: 7d                              | spec.retention      | retention: {time: 7d}
          segment: {size: 5Gi}                       | spec.segment.size   | above Kafka's maximum
          segment: {size: 1Ki}                       | spec.segment.size   | use 1Mi or more
          segment: {time: unlimited}                 | spec.segment.time   | cannot be unlimited
          config: {delete.retention.ms: unlimited}   | spec.config[delete.retention.ms] | cannot be unlimited
          cleanupPolicy: compcat                     | spec.cleanupPolicy  | use delete, compact
          cleanupPolicy: " "                         | spec.cleanupPolicy  | empty
          partitions: 0                              | spec.partitions     | use 1 to 100000
          partitions: 2147483648                     | spec.partitions     | out of range
          replicationFactor: 32768                   | spec.replicationFactor | use 1 to 32767
          topicName: a b                             | spec.topicName      | no legal topic name
          topicName: ..                              | spec.topicName      | no legal topic name
          mode: observe                              | spec.mode           | use Manage, Observe, Paused
          deletionPolicy: Orphan                     | spec.deletionPolicy | use Retain, Delete
          config: {segment.bytes: 5Gi}               | spec.config[segment.bytes] | use 2147483647 or less
          config: {retention.ms: {a: 1}}             | spec.config[retention.ms] | not a map
          config: {retention.ms: "1e999"}            | spec.config[retention.ms] | 64 bits
          config: {retention.ms: "604,800,000"}      | spec.config[retention.ms] | has a comma
          config: {min.insync.replicas: two}         | spec.config[min.insync.replicas] | not a number
          config: {min.insync.replicas: 1.5}         | spec.config[min.insync.replicas] | whole number
          config: {min.cleanable.dirty.ratio: "1,5"} | spec.config[min.cleanable.dirty.ratio] | has a comma
          config: {min.cleanable.dirty.ratio: 50}    | spec.config[min.cleanable.dirty.ratio] | from 0 to 1
          config: {min.cleanable.dirty.ratio: -0.1}  | spec.config[min.cleanable.dirty.ratio] | from 0 to 1
          config: {compression.gzip.level: 0}        | spec.config[compression.gzip.level] | use 1 to 9
          config: {preallocate: maybe}               | spec.config[preallocate] | use false, true
          config: {retention.hours: -1}              | spec.config[retention.hours] | did you mean retention.ms? It takes units
          config: {retension.ms: 1}                  | spec.config[retension.ms] | did you mean retention.ms?
          config: {retentn.ms: 1}                    | spec.config[retentn.ms]   | did you mean retention.ms?
          config: {RETENTION_MS: 1}                  | spec.config[RETENTION_MS] | did you mean retention.ms?
          config: {retention.size: 1}                | spec.config[retention.size] | did you mean retention.bytes?
          config: {log.retention.days: 1}            | spec.config[log.retention.days] | did you mean retention.ms?
          config: {log.cleaner.threads: 2}           | spec.config[log.cleaner.threads] | broker setting
          config: {replication.factor: 3}            | spec.config[replication.factor] | the field replicationFactor
          config: {"a b": 1}                         | spec.config[a b] | letters, digits
          retention: {time: 7d}, config: {retention.ms: 1d} | spec.config[retention.ms] | to 1d, but spec.retention.time sets it to 7d
          """)
  void isRefusedWithTheFieldAndTheFix(String spec, String field, String message) {
    assertThat(desired(spec).errors())
        .singleElement()
        .satisfies(
            error -> {
              assertThat(error.field()).isEqualTo(field);
              assertThat(error.message()).contains(message);
            });
  }

  @Test
  void inputPastTheLimitsIsRefusedAndInputAtThemIsNot() {
    IntFunction<String> keys =
        count ->
            IntStream.range(0, count)
                .mapToObj(i -> "vendor.k" + i + ": 1")
                .collect(joining(", ", "config: {", "}"));
    IntFunction<String> value = length -> "config: {vendor.key: " + "x".repeat(length) + "}";

    assertThat(desired(keys.apply(200)).errors()).isEmpty();
    assertThat(Problem.join(desired(keys.apply(201)).errors())).contains("more than 200 keys");
    assertThat(desired(value.apply(8192)).errors()).isEmpty();
    assertThat(Problem.join(desired(value.apply(8193)).errors())).contains("longer than 8192");
    assertThat(desired("topicName: " + "x".repeat(249)).errors()).isEmpty();
    assertThat(desired("topicName: " + "x".repeat(250)).errors()).hasSize(1);
    assertThat(desired("partitions: 100000, replicationFactor: 1").errors()).isEmpty();
  }

  @Test
  void aKeyWithNoValueCountsAsAbsentAndSaysSo() {
    DesiredTopic topic = desired("config: {retention.ms: null}");

    assertThat(topic.settings().values()).isEmpty();
    assertThat(Problem.join(topic.warnings())).contains("no value");
  }

  @Test
  void aUsersTextCannotStartANewLineInAMessage() {
    assertThat(Problem.join(desired("config: {compression.type: \"a\\nERROR b\\e[31m\"}").errors()))
        .contains("'a ERROR b [31m'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          retention.ms          | 604800000           | 7d
          retention.ms          | 5400001             | 1h30m1ms
          retention.ms          | -1                  | unlimited
          retention.ms          | 0                   | 0
          retention.ms          | 9223372036854775807 | 9223372036854775807
          max.compaction.lag.ms | 9223372036854775807 | unlimited
          retention.bytes       | 53687091200         | 50Gi
          retention.bytes       | 100000000           | 100M
          max.message.bytes     | 1048588             | 1048588
          min.insync.replicas   | 2000                | 2000
          cleanup.policy        | ''                  | ""
          """)
  void isShownInHumanUnits(String key, String value, String shown) {
    assertThat(ConfigKeys.display(key, value)).isEqualTo(shown);
  }

  @ParameterizedTest
  @ValueSource(strings = {"retention.ms", "retention.bytes"})
  void whatIsShownReadsBackExactly(String name) throws BadValue {
    ConfigKey key = ConfigKeys.named(name);
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      long unit = new long[] {1, 1000, 1024, 3_600_000, 1 << 30}[random.nextInt(5)];
      String value = Long.toString((random.nextLong() >>> (1 + random.nextInt(63))) / unit * unit);
      assertThat(key.canonical(key.display(value))).isEqualTo(value);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cleanup.policy            | delete,compact | compact,delete | true
          cleanup.policy            | delete         | compact,delete | false
          min.cleanable.dirty.ratio | 0              | 0.0            | true
          segment.bytes             | 14             | 14             | true
          segment.bytes             | 14             | 15             | false
          vendor.key                | 0.50           | 0.5            | true
          vendor.key                | 0.5            | 0.6            | false
          vendor.key                | True           | true           | true
          vendor.key                | a, b           | a,b            | true
          vendor.key                | Name           | name           | false
          """)
  void isComparedByType(String key, String one, String other, boolean same) {
    assertThat(ConfigKeys.named(key).same(one, other)).isEqualTo(same);
  }

  @Test
  void anyTextGivesAValueOrAClearError() {
    String[] parts = {
      "0",
      "1",
      "7",
      "9223372036854775807",
      "-",
      "+",
      ".",
      ",",
      "_",
      " ",
      "e",
      "E+",
      "e-",
      "999",
      "d",
      "M",
      "m",
      "ms",
      "Gi",
      "B",
      "P",
      "T",
      "W",
      "[",
      "]",
      "%s",
      "%",
      "compact",
      "true",
      "unlimited",
      "\n",
      "\u00a0",
      "\u0663",
      "\\",
      "$1"
    };
    Random random = new Random(2);
    List<String> keys = new ArrayList<>(new TreeSet<>(ConfigKeys.names()));
    keys.addAll(List.of("vendor.key", "vendor.ms", "vendor.bytes"));
    int accepted = 0;
    for (int i = 0; i < 100_000; i++) {
      String text =
          random
              .ints(random.nextInt(6), 0, parts.length)
              .mapToObj(n -> parts[n])
              .collect(joining());
      ConfigKey key = ConfigKeys.named(keys.get(random.nextInt(keys.size())));
      try {
        String value = key.canonical(text);
        assertThat(key.canonical(value)).as("%s: %s", key.name(), text).isEqualTo(value);
        accepted++;
      } catch (BadValue refusal) {
        assertThat(refusal.getMessage()).containsAnyOf(";", "too long").doesNotContain("\n");
      }
    }
    assertThat(accepted).isGreaterThan(5000);
  }

  @ParameterizedTest
  @CsvSource({", MANAGE", "Manage, MANAGE", "Observe, OBSERVE", "Paused, PAUSED", "manage, PAUSED"})
  void aModeThatIsNotUnderstoodChangesNothing(String written, Mode mode) {
    assertThat(Mode.of(written)).isEqualTo(mode);
  }

  @Test
  void aCountOutOfRangeIsNotActedOn() {
    assertThat(desired("partitions: 100001").partitions()).isNull();
  }

  @ParameterizedTest
  @CsvSource({"a.b, a_b, true", "a.b_c, a_b.c, true", "a.b, a-b, false", "a.b, A.b, false"})
  void namesCollideWhereOnlyDotsAndUnderscoresDiffer(String one, String other, boolean collide) {
    assertThat(TopicNames.collisionKey(one).equals(TopicNames.collisionKey(other)))
        .isEqualTo(collide);
  }
}
