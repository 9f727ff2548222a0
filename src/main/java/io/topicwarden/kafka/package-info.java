/** The only user of kafka-clients: batched reads and writes, and evidence from the records. */
@NullMarked
package io.topicwarden.kafka;

import org.jspecify.annotations.NullMarked;
