package io.topicwarden.core.topic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.server.config.ConfigSynonym;
import org.apache.kafka.server.config.ServerTopicConfigSynonyms;
import org.apache.kafka.storage.internals.log.LogConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds our table of keys against Kafka's own. */
class ConfigKeysTest {

  static List<String> kafkasKeys() {
    return LogConfig.nonInternalConfigNames();
  }

  @Test
  void knowsExactlyKafkasKeys() {
    assertThat(ConfigKeys.names()).containsExactlyInAnyOrderElementsOf(kafkasKeys());
  }

  @ParameterizedTest
  @MethodSource("kafkasKeys")
  void hasKafkasDefault(String name) {
    ConfigDef.ConfigKey theirs = LogConfig.configKeys().get(name);

    assertThat(ConfigKeys.named(name).kafkaDefault())
        .isEqualTo(ConfigDef.convertToString(theirs.defaultValue, theirs.type));
  }

  @ParameterizedTest
  @MethodSource("kafkasKeys")
  void acceptsWhatKafkaAcceptsAndSendsItInKafkasForm(String name) {
    ConfigKey ours = ConfigKeys.named(name);
    Set<String> candidates = new TreeSet<>(ours.choices());
    candidates.add(ours.kafkaDefault());
    if (ours.kind() != ConfigKey.Kind.TEXT) {
      candidates.addAll(List.of("nonsense", "0", "1", "0.5", "2147483648", "-3"));
      for (long bound :
          new long[] {ours.min() == Long.MIN_VALUE ? -5 : ours.min(), ours.max() - 1}) {
        LongStream.of(bound - 1, bound, bound + 1).forEach(n -> candidates.add(Long.toString(n)));
      }
      if (ours.max() < Long.MAX_VALUE) {
        candidates.add(Long.toString(ours.max() + 1));
      }
      if (ours.noLimit().isPresent()) {
        candidates.remove("-1"); // We read it as "no limit" where Kafka wants the largest long.
      }
    }
    for (String candidate : candidates) {
      assertThat(ourVerdict(ours, candidate))
          .as(candidate)
          .isEqualTo(kafkasVerdict(name, candidate));
    }
  }

  @ParameterizedTest
  @MethodSource("kafkasKeys")
  void inheritsFromKafkasSynonymsInKafkasOrder(String name) {
    List<ConfigSynonym> synonyms =
        ServerTopicConfigSynonyms.ALL_TOPIC_CONFIG_SYNONYMS.getOrDefault(name, List.of()).stream()
            .filter(synonym -> !synonym.name().equals("log.flush.scheduler.interval.ms"))
            .toList();
    for (int first = 0; first < synonyms.size(); first++) {
      Map<String, String> config = new HashMap<>();
      synonyms.subList(first, synonyms.size()).forEach(synonym -> config.put(synonym.name(), "5"));

      assertThat(new Broker(1, null, true, config).topicDefaults().get(name))
          .contains(synonyms.get(first).converter().apply("5"));
    }
  }

  @Test
  void everyBrokerKeyIsTranslatedOrRefused() {
    List<String> leftToTheBroker = new ArrayList<>();
    for (String name : KafkaConfig.configDef().names()) {
      try {
        String key = KeySpelling.of(name).key();
        if (!ConfigKeys.names().contains(key)
            && !KafkaConfig.configDef().configKeys().get(name).internalConfig) {
          leftToTheBroker.add(name);
        }
      } catch (BadValue refusal) {
        assertThat(refusal.getMessage()).containsAnyOf("broker setting", "not a topic key");
      }
    }
    assertThat(leftToTheBroker).isEmpty();
  }

  private static String ourVerdict(ConfigKey key, String value) {
    try {
      return key.canonical(value);
    } catch (BadValue e) {
      return "refused";
    }
  }

  private static String kafkasVerdict(String name, String value) {
    try {
      Object parsed = LogConfig.configDefCopy().parse(Map.of(name, value)).get(name);
      return ConfigDef.convertToString(parsed, LogConfig.configKeys().get(name).type);
    } catch (ConfigException e) {
      return "refused";
    }
  }
}
