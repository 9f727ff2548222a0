package io.topicwarden.cli.manifest;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.topicwarden.api.KafkaTopicSpec;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Map;
import java.util.stream.Stream;

/** Binds fields that fit their schema to the wire types. */
public final class Wire {
  private static final RecordComponent[] TOPIC_FIELDS = KafkaTopicSpec.class.getRecordComponents();
  private static final Constructor<?> TOPIC = KafkaTopicSpec.class.getConstructors()[0];

  private Wire() {}

  /** Its fields are all plain values. Doing without Jackson halves the time for a small file. */
  public static KafkaTopicSpec topic(Map<?, ?> spec) {
    try {
      return (KafkaTopicSpec)
          TOPIC.newInstance(
              Stream.of(TOPIC_FIELDS).map(field -> spec.get(field.getName())).toArray());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  static <T> T bind(Map<?, ?> spec, Class<T> type) {
    return Jackson.MAPPER.convertValue(spec, type);
  }

  private static final class Jackson {
    static final ObjectMapper MAPPER = new ObjectMapper();
  }
}
