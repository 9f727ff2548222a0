/** Finds our resources in files, and all that is wrong with them short of asking Kafka. */
@NullMarked
package io.topicwarden.cli.manifest;

import org.jspecify.annotations.NullMarked;
