/** Changing a replication factor: where replicas go, and what to do next to get them there. */
@NullMarked
package io.topicwarden.core.move;

import org.jspecify.annotations.NullMarked;
