package io.topicwarden.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.topicwarden.cli.print.Terminal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;

/** One run of a command in this process. */
record Cli(int code, String out, String err) {
  static Cli run(String stdin, String... args) {
    return run(stdin.getBytes(StandardCharsets.UTF_8), false, args);
  }

  static Cli run(byte[] stdin, boolean onTerminal, String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(stdin),
            new PrintWriter(out),
            new PrintWriter(err),
            onTerminal,
            onTerminal);
    int code = Main.run(terminal, args);
    return new Cli(code, out.toString(), err.toString());
  }

  static Cli validate(String stdin, String... flags) {
    return run(
        stdin, Stream.concat(Stream.of("validate", "-"), Stream.of(flags)).toArray(String[]::new));
  }

  /** Five lines, of which the last is the spec. */
  static String topic(String name, String spec) {
    return resource("KafkaTopic", "name: " + name, spec);
  }

  static String resource(String kind, String metadata, String spec) {
    return "---\napiVersion: topicwarden.io/v1\nkind: %s\nmetadata: {%s}\nspec: {%s}\n"
        .formatted(kind, metadata, spec);
  }

  Cli exits(int expected) {
    assertThat(code).as(out + err).isEqualTo(expected);
    return this;
  }

  JsonNode json() {
    try {
      return new ObjectMapper().readTree(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
