package io.topicwarden.core.hazards;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * What becomes of a set of exposures.
 *
 * @param used the approvals that let some through
 * @param questions what must be answered before this ruling stands
 */
public record Ruling(List<Hold> holds, List<Approval> used, Set<Question<?>> questions) {

  public static Ruling on(
      List<Exposure> exposures,
      Function<Hazard, Hazard.Handling> handling,
      Approvals approvals,
      Evidence evidence) {
    Map<String, Hold> holds = new LinkedHashMap<>();
    Set<Approval> used = new LinkedHashSet<>();
    Set<Question<?>> questions = new LinkedHashSet<>();
    for (Exposure exposure : exposures) {
      Hazard.Handling mode = handling.apply(exposure.hazard());
      List<Approval> usable = approvals.usableFor(exposure);
      if (mode == Hazard.Handling.HOLD && !usable.isEmpty()) {
        used.addAll(usable);
      } else if (mode != Hazard.Handling.ALLOW) {
        String key = exposure.hazard() + " " + exposure.target();
        try {
          exposure
              .verdict()
              .harm(evidence)
              .ifPresent(
                  harm -> holds.putIfAbsent(key, hold(exposure, harm, true, mode, approvals)));
        } catch (NoEvidence missing) {
          // Unknown is never safe.
          missing.unasked().ifPresent(questions::add);
          String doubt =
              "may harm stored records, and that cannot be checked: " + missing.getMessage();
          holds.putIfAbsent(key, hold(exposure, doubt, false, mode, approvals));
        }
      }
    }
    return new Ruling(List.copyOf(holds.values()), List.copyOf(used), questions);
  }

  private static Hold hold(
      Exposure exposure, String harm, boolean known, Hazard.Handling mode, Approvals approvals) {
    String finding = exposure.change() + " " + harm;
    if (mode == Hazard.Handling.DENY) {
      return new Hold(exposure.hazard(), finding, known, null);
    }
    String flaw =
        approvals
            .flawFor(exposure)
            .map(why -> " (the approval in the spec " + why + ")")
            .orElse("");
    return new Hold(exposure.hazard(), finding + flaw, known, approvals.offerFor(exposure));
  }
}
