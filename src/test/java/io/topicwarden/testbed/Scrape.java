package io.topicwarden.testbed;

import java.util.stream.Stream;

/** One answer of {@code /metrics}. */
public record Scrape(String text) {
  public static Scrape of(OperatorProcess operator) {
    return new Scrape(operator.get("/metrics").body());
  }

  /** The sum of a metric's series that have each of these labels, given as {@code key=value}. */
  public double sum(String metric, String... labels) {
    return text.lines()
        .filter(line -> line.matches("topicwarden_" + metric + "[{ ].*"))
        .filter(
            line -> Stream.of(labels).allMatch(l -> line.contains(l.replace("=", "=\"") + "\"")))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }
}
