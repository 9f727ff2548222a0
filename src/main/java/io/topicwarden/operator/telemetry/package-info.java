/** What the operator tells about itself: Prometheus metrics, and logs as JSON. */
@NullMarked
package io.topicwarden.operator.telemetry;

import org.jspecify.annotations.NullMarked;
