package io.topicwarden.core.policy;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.core.rules.Subject;
import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.Settings;
import io.topicwarden.core.topic.Text;
import io.topicwarden.core.topic.TopicState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Bounds on one setting, in canonical values.
 *
 * @param allowed empty for any
 * @param onlyFor "delete" or "compact", to leave other topics alone
 */
record Limit(
    Setting setting,
    @Nullable String min,
    @Nullable String max,
    List<String> allowed,
    boolean enforced,
    boolean declaredOnly,
    @Nullable String onlyFor) {

  static Limit read(Setting setting, WrittenPolicy.Bounds written, boolean enforced)
      throws BadValue {
    String min = bound("min", setting, written.min());
    String max = bound("max", setting, written.max());
    List<String> allowed = new ArrayList<>();
    for (Object value : requireNonNullElse(written.allowed(), List.of())) {
      allowed.add(value("allowed", setting, value));
    }
    boolean declaredOnly = Boolean.TRUE.equals(written.declaredOnly());
    String onlyFor = written.onlyFor();
    if (min == null && max == null && allowed.isEmpty()) {
      throw new BadValue("it limits nothing; give min, max or allowed");
    } else if (min != null && max != null && isAbove(setting, min, max)) {
      throw new BadValue("min is above max, so no value would do; swap them");
    } else if (declaredOnly && enforced) {
      throw new BadValue(
          "with declaredOnly, leaving the setting out would escape the limit; remove it, or add"
              + " enforcement: Warn");
    } else if (onlyFor != null && !onlyFor.equals("delete") && !onlyFor.equals("compact")) {
      throw new BadValue("onlyFor is " + Text.quote(onlyFor) + "; use delete or compact");
    }
    return new Limit(setting, min, max, allowed, enforced, declaredOnly, onlyFor);
  }

  /** With no cluster at hand an unknown value passes; with one, nothing else would check it. */
  Optional<Problem> check(Subject topic) {
    boolean online = topic.brokers() > 0;
    boolean declared = setting.isDeclaredIn(topic.desired());
    if ((declaredOnly && !declared) || !concerns(topic.after().settings(), online)) {
      return Optional.empty();
    }
    Optional<String> value = setting.in(topic.after());
    if (value.isEmpty() ? !online : admits(value.get())) {
      return Optional.empty();
    }
    String found =
        value
            .map(known -> "is " + show(known) + origin(topic, known, declared))
            .orElse("is not declared, and Kafka does not show what it would be");
    return Optional.of(
        new Problem(
            setting.fieldIn(topic.desired()),
            "%s %s; it %s be %s"
                .formatted(setting.name(), found, enforced ? "must" : "should", range())));
  }

  /** Why a policy's own default would break this limit, if so. */
  Optional<String> contradiction(TopicState defaults) {
    return setting
        .in(defaults)
        .filter(value -> concerns(defaults.settings(), false) && !admits(value))
        .map(
            value ->
                "%s %s is outside this policy's limit: %s"
                    .formatted(setting.name(), show(value), range()));
  }

  /** For an {@code after} that breaks this limit: whether {@code before} broke it as badly. */
  boolean isNoWorse(TopicState before, TopicState after) {
    Optional<String> was = setting.in(before);
    Optional<String> is = setting.in(after);
    if (!concerns(before.settings(), true)) {
      return false;
    } else if (was.isEmpty() || is.isEmpty()) {
      return was.equals(is);
    }
    String old = was.get();
    String now = is.get();
    return setting.key().same(old, now)
        || (isListed(now) && isTooHigh(now) && isAbove(setting, old, now))
        || (isListed(now) && isTooLow(now) && isAbove(setting, now, old));
  }

  /** An empty cleanup policy keeps everything, and is no way around a limit for "delete". */
  private boolean concerns(Settings settings, boolean online) {
    if (onlyFor == null) {
      return true;
    }
    return onlyFor.equals("delete")
        ? settings.deletes() || !settings.compacts()
        : settings.compacts() || (online && settings.get(ConfigKeys.CLEANUP_POLICY).isEmpty());
  }

  private boolean admits(String value) {
    boolean comparable = (min == null && max == null) || setting.amount(value).isPresent();
    return comparable && isListed(value) && !isTooLow(value) && !isTooHigh(value);
  }

  private boolean isListed(String value) {
    return allowed.isEmpty() || allowed.stream().anyMatch(one -> setting.key().same(one, value));
  }

  private boolean isTooLow(String value) {
    return min != null && isAbove(setting, min, value);
  }

  private boolean isTooHigh(String value) {
    return max != null && isAbove(setting, value, max);
  }

  private String origin(Subject topic, String value, boolean declared) {
    Settings settings = topic.after().settings();
    if (value.equals("-1") && !settings.deletes()) {
      return ", as the cleanup policy does not delete";
    }
    return declared ? "" : " (not from this spec)";
  }

  private String range() {
    List<String> parts = new ArrayList<>();
    if (min != null) {
      parts.add("at least " + show(min));
    }
    if (max != null) {
      parts.add("at most " + show(max));
    }
    if (!allowed.isEmpty()) {
      String listed = Text.some(allowed.stream().map(this::show).toList(), 10);
      parts.add(allowed.size() == 1 ? listed : "one of " + listed);
    }
    return String.join(" and ", parts);
  }

  private String show(String value) {
    String shown = setting.key().display(value);
    return switch (setting.key().kind()) {
      case SET, TEXT -> Text.quote(shown);
      default -> shown;
    };
  }

  private static boolean isAbove(Setting setting, String one, String other) {
    return setting
        .amount(one)
        .flatMap(amount -> setting.amount(other).map(amount::compareTo))
        .filter(order -> order > 0)
        .isPresent();
  }

  private static @Nullable String bound(String side, Setting setting, @Nullable Object written)
      throws BadValue {
    String bound = written == null ? null : value(side, setting, written);
    if (bound != null && setting.amount(bound).isEmpty()) {
      throw new BadValue(side + " needs a number; for words, use allowed");
    }
    return bound;
  }

  private static String value(String field, Setting setting, Object written) throws BadValue {
    try {
      return setting.read(written);
    } catch (BadValue e) {
      throw new BadValue(field + ": " + e.getMessage());
    }
  }
}
