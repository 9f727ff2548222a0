package io.topicwarden.cli.imports;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ResourceNamesTest {

  @Test
  void aLegalNameIsKeptAndOthersAreTidied() {
    assertThat(ResourceNames.of(List.of("a.b", "Order_Events", "__x", "a-b", "a_b")))
        .containsEntry("a.b", "a.b")
        .containsEntry("a-b", "a-b")
        .containsEntry("Order_Events", "order-events")
        .containsEntry("__x", "x")
        .hasEntrySatisfying("a_b", name -> assertThat(name).matches("a-b-\\p{XDigit}{8}"));
  }

  @Test
  void anyTopicsGetLegalAndUniqueNames() {
    Random random = new Random(1);
    Set<String> topics = new HashSet<>();
    while (topics.size() < 3000) {
      String tail =
          random
              .ints(1 + random.nextInt(6), 0, 6)
              .mapToObj(i -> "aA1._-".substring(i, i + 1))
              .collect(joining());
      topics.add(random.nextInt(4) == 0 ? "x.".repeat(121) + tail : tail);
    }

    assertThat(ResourceNames.of(topics).values())
        .hasSize(3000)
        .doesNotHaveDuplicates()
        .allMatch(
            name ->
                name.length() <= 250
                    && name.matches(
                        "[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*"));
  }
}
