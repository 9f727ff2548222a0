package io.topicwarden.cli.yaml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlReaderTest {
  private final List<Document> documents = new ArrayList<>();
  private final List<Remark> faults = new ArrayList<>();

  private List<Object> read(byte[] bytes) throws IOException {
    YamlReader.read(new ByteArrayInputStream(bytes), documents::add, faults::add);
    return documents.stream().map(Document::value).toList();
  }

  private List<Object> read(String text) throws IOException {
    return read(text.getBytes(UTF_8));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          yes                 | Boolean | true
          Off                 | Boolean | false
          n                   | Boolean | false
          "yes"               | String  | yes
          !!str 12            | String  | 12
          010                 | Long    | 8
          08                  | Long    | 8
          0x1F                | Long    | 31
          -1                  | Long    | -1
          604_800_000         | Long    | 604800000
          6.048e+08           | Long    | 604800000
          3.0                 | Long    | 3
          9223372036854775807 | Long    | 9223372036854775807
          9223372036854775808 | Double  | 9.223372036854776E18
          .5                  | Double  | 0.5
          1:30                | String  | 1:30
          2024-01-31          | String  | 2024-01-31
          7d                  | String  | 7d
          """)
  void aScalarIsWhatKubectlMakesOfIt(String written, String type, String value) throws IOException {
    Object read = ((Map<?, ?>) read("key: " + written).get(0)).get("key");

    assertThat(read.getClass().getSimpleName() + " " + read).isEqualTo(type + " " + value);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a: 1\n---\na: 2",
        "\ufeff---\r\na: 1\r\n--- # two\r\na: 2\r\n",
        "---\n---\n# only a comment\n---\na:\t1\t# tabs\n...\n---\na: 2\n---\n",
        "{\n\t\"a\": 1\n}\n{\"a\":2}",
        "{\"a\": 1}\n---\n{a: 2}",
        "items:\n- a: 1\n- a: 2\nkind: List",
        "{\"kind\": \"List\", \"items\": [{\"a\": 1}, {\"a\": 2}]}",
        "kind: List\nitems:\n- &one {a: 1}\n- {<<: *one, a: 2}"
      })
  void everyWayOfWritingTwoDocumentsGivesTheSame(String text) throws IOException {
    assertThat(read(text)).containsExactly(Map.of("a", 1L), Map.of("a", 2L));
    assertThat(faults).isEmpty();
    assertThat(documents).allMatch(document -> document.remarks().isEmpty());
  }

  @Test
  void utf16WithItsMarkIsReadAndAnotherEncodingIsNamed() throws IOException {
    assertThat(read("a: é".getBytes(UTF_16))).containsExactly(Map.of("a", "é"));

    read("a: é\n".getBytes(ISO_8859_1));
    assertThat(faults).singleElement().asString().contains("save it as UTF-8");
  }

  @Test
  void emojiSurviveEveryBufferBoundary() throws IOException {
    String text = "😀".repeat(20_000);

    assertThat(read("a: " + text + "\n---\nab: " + text))
        .containsExactly(Map.of("a", text), Map.of("ab", text));
  }

  @Test
  void aFaultIsPlacedAndHidesNoLaterDocument() throws IOException {
    assertThat(read("a: 1\n---\na: [\nb: ]]\n---\n\ta: 1\n---\na: *x\n--- a\n---\na: 2"))
        .containsExactly(Map.of("a", 1L), Map.of("a", 2L));
    assertThat(faults).extracting(Remark::line).containsExactly(4, 6, 8, 9);
  }

  @Test
  void aFieldIsFoundAtItsLineOrAtItsNearestParent() throws IOException {
    read("x: 1\n---\nspec:\n  config:\n    a.b: 1\n  list:\n  - p\n  - q\n");

    assertThat(
            Stream.of("spec.config[a.b]", "spec.list[1]", "spec.keyed", "other")
                .map(documents.get(1)::lineOf))
        .containsExactly(5, 8, 3, 3);
  }

  @Test
  void theFirstOfSeveralMergesWinsAndALateMergeIsRefused() throws IOException {
    read("p: &p {a: 1}\nq: &q {a: 2, b: 2}\nr: {<<: [*p, *q]}\ns: {a: 3, <<: *p}");

    assertThat(((Map<?, ?>) documents.get(0).value()).get("r")).isEqualTo(Map.of("a", 1L, "b", 2L));
    assertThat(documents.get(0).remarks())
        .singleElement()
        .asString()
        .contains("line=4", "put '<<' first");
  }

  @Test
  void deepNestingIsRefusedAlsoThroughAliases() throws IOException {
    read("[".repeat(100_000));
    read(
        "a: &a "
            + "[".repeat(60)
            + "]".repeat(60)
            + "\nb: "
            + "[".repeat(60)
            + "*a"
            + "]".repeat(60));

    assertThat(faults)
        .hasSize(2)
        .allMatch(fault -> fault.toString().contains("nests more than 100"));
  }

  @Test
  void remarksBelowALongKeyNameOnlyItsStart() throws IOException {
    read("? " + "k".repeat(2_000_000) + "\n: {" + "a: 1,".repeat(20_001) + "}");

    assertThat(documents.get(0).remarks())
        .hasSize(20_000)
        .allMatch(remark -> remark.problem().field().equals("k".repeat(297) + "..."));
  }

  @Test
  void aliasesCannotExplode() throws IOException {
    StringBuilder bomb = new StringBuilder("a0: &a0 [x]\n");
    for (int i = 1; i < 40; i++) {
      bomb.append("a%d: &a%1$d [*a%d, *a%2$d]\n".formatted(i, i - 1));
    }
    read(bomb.toString());
    read("big: &big [" + "x,".repeat(50_000) + "]\nitems: [" + "*big,".repeat(1000) + "]");

    assertThat(faults.get(0).toString()).contains("more than 200,000 values");
    assertThat(faults.get(1).toString()).contains("more than 1,000,000 values");
  }

  @Test
  void anEndlessDocumentIsRefusedAndALongListIsNot() throws IOException {
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return 'x';
          }

          @Override
          public int read(byte[] into, int offset, int length) {
            Arrays.fill(into, offset, offset + length, (byte) 'x');
            return length;
          }
        };
    YamlReader.read(
        new SequenceInputStream(new ByteArrayInputStream("a: ".getBytes(UTF_8)), endless),
        documents::add,
        faults::add);

    assertThat(read("items:\n" + ("- a: " + "x".repeat(1000) + "\n").repeat(4000))).hasSize(4000);
    assertThat(faults).singleElement().asString().contains("larger than 3 MiB");
  }

  @Test
  void whatIsWrittenIsReadBackTheSame() throws IOException {
    List<String> pieces =
        List.of(
            "yes", "010", "1e3", "null", "~", ": ", " #", "\n", "\"", "\\", "*", "&", ",", "-",
            "---", "{{", "\t", "\u2028", "\u0085", "😀", "é", " ", "a", "<<", "");
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      String text =
          random
              .ints(1 + random.nextInt(3), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(joining());
      Map<String, Object> written = Map.of("map", Map.of(text, text), "list", List.of(text, 1L));
      documents.clear();

      assertThat(read(YamlWriter.write(List.of(text + "\nb: 1"), written)))
          .containsExactly(written);
    }
  }
}
