package io.topicwarden.core.policy;

import java.util.List;
import java.util.Set;

/**
 * What tells a violation that a topic had already from one that an edit adds.
 *
 * @param owned whether the resource has created or adopted its topic
 * @param unedited whether this very spec has been in sync, so that any change is a repair
 * @param reported the warnings in its status
 * @param labelsRemoved the labels that the edit takes away, where that can be seen
 */
public record Past(
    boolean owned, boolean unedited, List<String> reported, Set<String> labelsRemoved) {
  public static final Past NONE = new Past(false, false, List.of(), Set.of());
}
