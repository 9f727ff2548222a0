/** Takes a KafkaTopic from its spec to Kafka, and from Kafka to its status. */
@NullMarked
package io.topicwarden.operator.topic;

import org.jspecify.annotations.NullMarked;
