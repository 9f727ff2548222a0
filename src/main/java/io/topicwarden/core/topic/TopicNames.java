package io.topicwarden.core.topic;

import java.util.Set;
import java.util.regex.Pattern;

/** What Kafka demands of a topic's name. */
public final class TopicNames {
  public static final int LONGEST = 249;

  /** Letters, digits, '.', '_' and '-', but not "." or "..". */
  public static final String PATTERN = "^(\\.{0,2}[a-zA-Z0-9_-]|\\.{3})[a-zA-Z0-9._-]*$";

  /** No manifest may manage these, whatever a connection says. */
  public static final Set<String> INTERNAL =
      Set.of(
          "__consumer_offsets", "__transaction_state", "__share_group_state", "__cluster_metadata");

  private static final Pattern LEGAL = Pattern.compile(PATTERN);

  private TopicNames() {}

  public static boolean isLegal(String name) {
    return name.length() <= LONGEST && LEGAL.matcher(name).matches();
  }

  /** Kafka's metrics confuse '.' with '_', so it refuses two names with the same key. */
  public static String collisionKey(String name) {
    return name.replace('.', '_');
  }
}
