package io.topicwarden.admission;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The answer to one request, which is refused if there is any refusal. */
record Verdict(List<String> refusals, List<String> warnings) {
  static final Verdict CLEAN = new Verdict(List.of(), List.of());

  static Verdict of(Stream<?> refusals, Stream<?> warnings) {
    return new Verdict(
        refusals.map(Object::toString).toList(), warnings.map(Object::toString).toList());
  }

  /** This verdict with the refusals that {@code excused} picks turned into warnings. */
  Verdict excusing(Predicate<String> excused) {
    return of(
        refusals.stream().filter(excused.negate()),
        Stream.concat(refusals.stream().filter(excused), warnings.stream()));
  }
}
