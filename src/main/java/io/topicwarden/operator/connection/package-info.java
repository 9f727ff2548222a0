/** Keeps a client open for each KafkaConnection, and knows whether its cluster answers. */
@NullMarked
package io.topicwarden.operator.connection;

import org.jspecify.annotations.NullMarked;
