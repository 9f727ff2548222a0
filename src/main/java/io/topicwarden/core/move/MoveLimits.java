package io.topicwarden.core.move;

import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.ConfigKey;
import io.topicwarden.core.topic.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How hard moves may press a cluster.
 *
 * @param throttle the bytes a second that each broker may send, and receive; null for no limit
 * @param partitions the most partitions that are copied at once
 */
public record MoveLimits(@Nullable Long throttle, int partitions) {
  public static final MoveLimits DEFAULT = new MoveLimits(20L << 20, 20);
  public static final int MOST_PARTITIONS = 500;

  private static final ConfigKey THROTTLE =
      new ConfigKey("the throttle", ConfigKey.Kind.SIZE, -1, Long.MAX_VALUE, "", List.of());
  private static final long LEAST_THROTTLE = 1024;

  /** A size such as "50Mi"; null for "unlimited". */
  public static @Nullable Long throttle(Object written) throws BadValue {
    long bytes = Long.parseLong(THROTTLE.canonical(written));
    if (bytes >= 0 && bytes < LEAST_THROTTLE) {
      throw new BadValue(
          Text.count(bytes, "byte")
              + " a second would never finish; write a size such as 50Mi, or unlimited");
    }
    return bytes < 0 ? null : bytes;
  }
}
