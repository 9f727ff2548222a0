/**
 * The planner and the audit, run against a live cluster with no Kubernetes. Nothing here writes.
 */
@NullMarked
package io.topicwarden.cli.live;

import org.jspecify.annotations.NullMarked;
