package io.topicwarden.core.topic;

import org.jspecify.annotations.Nullable;

/** How far the operator goes with a topic. */
public enum Mode {
  MANAGE,
  OBSERVE,
  PAUSED;

  /** A word that is not understood gives no licence to change anything. */
  public static Mode of(@Nullable String written) {
    return written == null || written.equals("Manage")
        ? MANAGE
        : written.equals("Observe") ? OBSERVE : PAUSED;
  }
}
