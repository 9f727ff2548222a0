package io.topicwarden.core.policy;

import static java.util.Objects.requireNonNullElse;

import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.topic.BadValue;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Problem;
import io.topicwarden.core.topic.SettingsReader;
import io.topicwarden.core.topic.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One policy after reading. Whatever could be read applies, and {@link #gaps} cover the rest. */
final class Terms {
  private static final int MOST_LIMITS = 200;
  private static final int MOST_PATTERNS = 20;

  /**
   * What a part that cannot be read might have forbidden, and so stays shut. Any gap stops new
   * topics.
   *
   * @param settings those that may not change
   * @param everything whether no setting may
   */
  record Gaps(List<Setting> settings, boolean everything) {}

  final String name;
  final WrittenPolicy.Spec spec;
  final List<Problem> errors = new ArrayList<>();
  final List<Problem> warnings = new ArrayList<>();
  final Scope scope;
  final long priority;
  final boolean enforced;
  final Policy.Defaults defaults;
  final List<Limit> limits = new ArrayList<>();
  final List<NamePattern> names = new ArrayList<>();
  final Map<Hazard, Hazard.Handling> hazards = new EnumMap<>(Hazard.class);
  final @Nullable Quota quota;
  final Gaps gaps;

  /** A limit can be enforced in a policy that otherwise warns. */
  final boolean enforcesAnything;

  private final List<Setting> unreadable = new ArrayList<>();
  private boolean unnamedGap;

  Terms(WrittenPolicy policy) {
    name = policy.name();
    spec = policy.written();
    scope = Scope.read(spec, errors);
    priority = requireNonNullElse(spec.priority(), 0L);
    enforced = enforces("spec.enforcement", spec.enforcement(), true, errors);
    defaults = defaults(spec.defaults(), errors, warnings);
    quota = quota(name, scope, spec.quota(), enforced, errors, unreadable);
    List<? extends WrittenPolicy.Bounds> bounds = spec.limits() == null ? List.of() : spec.limits();
    enforcesAnything =
        enforced || bounds.stream().anyMatch(b -> b != null && "Enforce".equals(b.enforcement()));
    readLimits(bounds);
    readNames();
    requireNonNullElse(spec.hazards(), Map.<String, String>of()).forEach(this::readHazard);
    gaps = new Gaps(unreadable, unnamedGap);
  }

  boolean isBroken() {
    return !errors.isEmpty();
  }

  private void readLimits(List<? extends WrittenPolicy.Bounds> all) {
    if (all.size() > MOST_LIMITS) {
      errors.add(new Problem("spec.limits", "more than " + MOST_LIMITS + "; split the policy"));
      unnamedGap = true;
      return;
    }
    for (int i = 0; i < all.size(); i++) {
      String field = "spec.limits[" + i + "]";
      WrittenPolicy.Bounds bounds = all.get(i);
      Setting setting = null;
      boolean binds = enforced;
      try {
        if (bounds == null || bounds.setting() == null) {
          throw new BadValue("it names no setting; add one, such as setting: retention.time");
        }
        binds = enforces(field + ".enforcement", bounds.enforcement(), enforced, errors);
        setting = Setting.named(bounds.setting().strip());
        limits.add(Limit.read(setting, bounds, binds));
      } catch (BadValue e) {
        errors.add(new Problem(field, String.valueOf(e.getMessage())));
        if (binds && setting != null) {
          unreadable.add(setting);
        }
        unnamedGap |= binds && setting == null;
      }
    }
  }

  private void readNames() {
    WrittenPolicy.Names written = spec.names();
    if (written == null) {
      return;
    }
    List<String> patterns = requireNonNullElse(written.patterns(), List.of());
    if (patterns.isEmpty() || patterns.size() > MOST_PATTERNS) {
      errors.add(new Problem("spec.names.patterns", "give 1 to " + MOST_PATTERNS + " patterns"));
      return;
    }
    for (int i = 0; i < patterns.size(); i++) {
      try {
        names.add(NamePattern.read(patterns.get(i)));
      } catch (BadValue e) {
        errors.add(new Problem("spec.names.patterns[" + i + "]", String.valueOf(e.getMessage())));
      }
    }
  }

  private void readHazard(String label, String mode) {
    String field = "spec.hazards[" + Text.oneLine(label, 80) + "]";
    Optional<Hazard> hazard = Hazard.named(label);
    Optional<Hazard.Handling> handling =
        Stream.of(Hazard.Handling.values())
            .filter(choice -> choice.name().equalsIgnoreCase(mode))
            .findFirst();
    if (hazard.isEmpty()) {
      String known = Text.some(List.of(Hazard.values()), 20);
      errors.add(new Problem(field, "there is no such hazard; use " + known));
      // It may have been meant for any of them.
      if (!handling.equals(Optional.of(Hazard.Handling.ALLOW))) {
        Stream.of(Hazard.values()).forEach(any -> handle(any, handling));
      }
      return;
    } else if (handling.isEmpty()) {
      errors.add(new Problem(field, "use Hold, Allow or Deny"));
    }
    handle(hazard.get(), handling);
  }

  private void handle(Hazard hazard, Optional<Hazard.Handling> written) {
    Hazard.Handling mode = written.orElse(Hazard.Handling.DENY);
    hazards.merge(
        hazard,
        mode == Hazard.Handling.DENY && !enforced ? Hazard.Handling.HOLD : mode,
        (one, other) -> Collections.max(List.of(one, other)));
  }

  private static boolean enforces(
      String field, @Nullable String written, boolean otherwise, List<Problem> errors) {
    if (written != null && !written.equals("Enforce") && !written.equals("Warn")) {
      errors.add(new Problem(field, Text.quote(written) + " is not a choice; use Enforce or Warn"));
    }
    return written == null ? otherwise : !written.equals("Warn");
  }

  private static Policy.Defaults defaults(
      WrittenPolicy.@Nullable Defaults written, List<Problem> errors, List<Problem> warnings) {
    if (written == null) {
      return Policy.Defaults.NONE;
    }
    String root = "spec.defaults";
    Map<String, String> config = SettingsReader.read(root, written, errors, warnings).values();
    return new Policy.Defaults(
        DesiredTopic.count(
            root + ".partitions", written.partitions(), DesiredTopic.MOST_PARTITIONS, errors),
        DesiredTopic.count(
            root + ".replicationFactor",
            written.replicationFactor(),
            DesiredTopic.MOST_REPLICAS,
            errors),
        config,
        Boolean.TRUE.equals(written.rollOut()) ? config : Map.of());
  }

  private static @Nullable Quota quota(
      String name,
      Scope scope,
      WrittenPolicy.@Nullable Counts written,
      boolean enforced,
      List<Problem> errors,
      List<Setting> unreadable) {
    if (written == null) {
      return null;
    }
    long topics = requireNonNullElse(written.topics(), Long.MAX_VALUE);
    long partitions = requireNonNullElse(written.partitions(), Long.MAX_VALUE);
    if (topics < 0 || partitions < 0 || Math.min(topics, partitions) == Long.MAX_VALUE) {
      errors.add(new Problem("spec.quota", "give topics, partitions or both, as 0 or more"));
      unreadable.add(Setting.PARTITIONS);
      return null;
    }
    return new Quota(name, scope, topics, partitions, enforced);
  }
}
