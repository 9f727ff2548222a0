package io.topicwarden.core.hazards;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The answers gathered so far about one topic. */
public final class Evidence {
  public static final Evidence NONE = new Evidence(Map.of());

  private final Map<Question<?>, Object> answers;

  private Evidence(Map<Question<?>, Object> answers) {
    this.answers = answers;
  }

  public <A> Evidence with(Question<A> question, A answer) {
    return plus(question, answer);
  }

  public Evidence without(Question<?> question, String why) {
    return plus(question, NoEvidence.because(why));
  }

  @SuppressWarnings("unchecked") // with() pairs each question with an answer of its type.
  public <A> A get(Question<A> question) throws NoEvidence {
    Object answer = answers.get(question);
    if (answer == null) {
      throw NoEvidence.ask(question);
    } else if (answer instanceof NoEvidence missing) {
      throw missing;
    }
    return (A) answer;
  }

  /** For an answer that a verdict can do without. It is still asked for once. */
  public <A> Optional<A> ifAvailable(Question<A> question) throws NoEvidence {
    return answers.get(question) instanceof NoEvidence
        ? Optional.empty()
        : Optional.of(get(question));
  }

  public Answers.Extent extent() throws NoEvidence {
    return get(new Question.Offsets());
  }

  /** Empty where the offsets were not read. */
  public Map<Integer, Long> knownStarts() {
    return answers.get(new Question.Offsets()) instanceof Answers.Extent extent
        ? extent.starts()
        : Map.of();
  }

  /** Only the answers to the questions that pass a test. */
  public Evidence only(Predicate<Question<?>> test) {
    Map<Question<?>, Object> kept = new HashMap<>(answers);
    kept.keySet().removeIf(test.negate());
    return new Evidence(kept);
  }

  public boolean isEmpty() {
    return answers.isEmpty();
  }

  private Evidence plus(Question<?> question, Object answer) {
    Map<Question<?>, Object> more = new HashMap<>(answers);
    more.put(question, answer);
    return new Evidence(more);
  }
}
