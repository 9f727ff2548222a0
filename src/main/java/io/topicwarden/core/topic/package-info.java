/** Topics as they are declared and as Kafka has them, with their keys, values and units. */
@NullMarked
package io.topicwarden.core.topic;

import org.jspecify.annotations.NullMarked;
