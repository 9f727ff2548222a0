package io.topicwarden.core.hazards;

import io.topicwarden.core.topic.Cluster;

/** Something that the planner needs to know about a topic, with an answer of type {@code A}. */
@SuppressWarnings("UnusedTypeParameter") // It ties each question to its answer in Evidence.
public sealed interface Question<A> {

  /** Whether answering means reading the topic's records, which can take minutes. */
  default boolean readsRecords() {
    return this instanceof Keys || this instanceof AnyKey || this instanceof Ages;
  }

  record Offsets() implements Question<Answers.Extent> {}

  record Bytes() implements Question<Answers.Footprint> {}

  record Groups() implements Question<Answers.Readers> {}

  /** What the brokers would give a topic in place of an override, read just now. */
  record Fallbacks() implements Question<Cluster> {}

  /** Missing keys, repeated keys and tombstones, over every record. */
  record Keys() implements Question<Answers.KeyScan> {}

  /** Like {@link Keys}, but the first record with a key settles it. */
  record AnyKey() implements Question<Answers.KeyScan> {}

  /** Which records are older than a time limit. */
  record Ages(long limitMillis) implements Question<Answers.AgeScan> {}
}
