package io.topicwarden.core.policy;

import io.topicwarden.core.hazards.Hazard;
import io.topicwarden.core.rules.Subject;
import io.topicwarden.core.topic.ConfigKeys;
import io.topicwarden.core.topic.DesiredTopic;
import io.topicwarden.core.topic.Settings;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The policies of one topic: every limit applies, the strictest mode wins, priority gives defaults.
 */
final class Combined implements Policy {
  private final List<Terms> policies;
  private final List<Terms> perhaps;
  private final Placement placement;
  private final Past past;
  private final IntFunction<List<Usage.Excess>> room;

  Combined(
      List<Terms> policies,
      List<Terms> perhaps,
      Placement placement,
      Past past,
      IntFunction<List<Usage.Excess>> room) {
    this.policies = policies;
    this.perhaps = perhaps;
    this.placement = placement;
    this.past = past;
    this.room = room;
  }

  @Override
  public Defaults defaults(DesiredTopic desired) {
    Integer partitions = null;
    Integer factor = null;
    Map<String, String> config = new TreeMap<>();
    Map<String, String> rolledOut = new TreeMap<>();
    for (Terms policy : policies) {
      Defaults own = policy.defaults;
      partitions = partitions == null ? own.partitions() : partitions;
      factor = factor == null ? own.replicationFactor() : factor;
      own.config()
          .forEach(
              (key, value) -> {
                boolean wins = config.putIfAbsent(key, value) == null;
                if (wins && own.rolledOut().containsKey(key)) {
                  rolledOut.put(key, value);
                }
              });
    }
    // A broken policy may have meant to outrank a default that is being rolled out.
    if (policies.stream().anyMatch(Terms::isBroken)) {
      rolledOut.clear();
    }
    // Left on a compact-only topic, these would begin to delete the day it gains "delete".
    if (!new Settings(config).with(desired.settings().values()).deletes()) {
      List<String> retention = List.of(ConfigKeys.RETENTION_MS, ConfigKeys.RETENTION_BYTES);
      retention.forEach(config::remove);
      retention.forEach(rolledOut::remove);
    }
    return new Defaults(partitions, factor, config, rolledOut);
  }

  @Override
  public Judgement judge(Subject topic, boolean adopting) {
    Hearing hearing =
        new Hearing(
            topic, adopting, placement, past, defaults(topic.desired()).rolledOut().keySet());
    policies.forEach(policy -> hearing.hear(policy, true));
    perhaps.forEach(policy -> hearing.hear(policy, false));
    if (policies.stream().anyMatch(policy -> policy.quota != null)) {
      hearing.askForRoom(room);
    }
    return hearing.judgement();
  }

  @Override
  public Hazard.Handling handling(Hazard hazard) {
    return policies.stream()
        .flatMap(
            policy ->
                Stream.ofNullable(policy.hazards.get(hazard))
                    .map(
                        mode ->
                            mode == Hazard.Handling.ALLOW && policy.isBroken()
                                ? Hazard.Handling.HOLD
                                : mode))
        .max(Comparator.naturalOrder())
        .orElse(Hazard.Handling.HOLD);
  }

  @Override
  public boolean allowsAdoption() {
    return noneForbids(WrittenPolicy.Spec::allowAdoption);
  }

  @Override
  public boolean allowsTakeover() {
    return policies.stream()
            .anyMatch(
                policy -> Boolean.TRUE.equals(policy.spec.allowTakeover()) && !policy.isBroken())
        && policies.stream().noneMatch(policy -> Boolean.FALSE.equals(policy.spec.allowTakeover()));
  }

  @Override
  public boolean allowsDelete() {
    return noneForbids(WrittenPolicy.Spec::allowDelete);
  }

  private boolean noneForbids(Function<WrittenPolicy.Spec, @Nullable Boolean> leave) {
    return policies.stream()
        .noneMatch(policy -> policy.enforced && Boolean.FALSE.equals(leave.apply(policy.spec)));
  }
}
