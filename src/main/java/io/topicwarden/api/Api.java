package io.topicwarden.api;

/** Names that the resources share. */
public final class Api {
  public static final String GROUP = "topicwarden.io";
  public static final String VERSION = "v1";
  public static final String API_VERSION = GROUP + "/" + VERSION;

  /** Present on a KafkaTopic only while removing it would delete its topic. */
  public static final String FINALIZER = GROUP + "/delete-topic";

  /** A new resource must not read as healthy before the operator has seen it. */
  static final String UNSEEN = "{\"observedGeneration\": -1}";

  static final String READY = ".status.conditions[?(@.type==\"Ready\")]";

  private Api() {}
}
