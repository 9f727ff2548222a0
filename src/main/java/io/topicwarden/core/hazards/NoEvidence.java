package io.topicwarden.core.hazards;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A verdict needs an answer that has yet to be gathered, or that cannot be had. */
public final class NoEvidence extends Exception {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Question<?> unasked;

  private NoEvidence(String why, @Nullable Question<?> unasked) {
    super(why, null, false, false);
    this.unasked = unasked;
  }

  /** The answer cannot be had; {@code why} names the missing ACL or the spent budget. */
  public static NoEvidence because(String why) {
    return new NoEvidence(why, null);
  }

  static NoEvidence ask(Question<?> question) {
    return new NoEvidence("not asked yet", question);
  }

  public Optional<Question<?>> unasked() {
    return Optional.ofNullable(unasked);
  }
}
