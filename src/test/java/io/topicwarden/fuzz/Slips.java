package io.topicwarden.fuzz;

import static io.topicwarden.fuzz.Fuzz.pick;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Spoils a file's lines, characters and bytes, as editors, templates and accidents do. */
public final class Slips {
  /** A file's content. */
  public static final class Saved {
    public final byte[] bytes;

    Saved(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public String toString() {
      return new String(bytes, UTF_8);
    }
  }

  private static final List<String> SYNTAX =
      Stream.concat(
              Stream.of(
                  """
                  &a *a *b &b <<: {<<:*a} [*a,*a] ! !! !!int !!float !!bool !!null !!str !!binary !!set
                  !!map !!java.net.URL !e!x !<%ff> !%zz ? : - -- --- ... | |+ >- |9 >0 [ ] { } , # ' "
                  "\\x "\\u12" "\\ud800" "\\UFFFFFFFF" "\\e" {{.Values.a}} ` @ % ~ = .inf -.INF .nan 1e999 1e-999
                  0x 0o8 0b2 -0x8000000000000000 0777 _ +_ ._ 1_ 1:30 2027-01-02 yes items: 🔑
                  """
                      .split("[ \n]")),
              Stream.of(
                  " ",
                  "\t",
                  "\r",
                  "\n",
                  "\0",
                  "\u0085",
                  "\u00a0",
                  "\u2028",
                  "\ufeff",
                  "\n---\n",
                  "\n...\n",
                  "\n%YAML 1.1\n",
                  "\n%YAML 99999999999.1\n",
                  "\n%TAG !e! tag:\n",
                  "\nitems:\n- ",
                  "9".repeat(399),
                  "9".repeat(5000),
                  "[".repeat(5000),
                  "{a: ".repeat(5000),
                  "- ".repeat(5000),
                  "? ".repeat(5000),
                  "&a [x, x, x] , &b [*a, *a, *a]"))
          .toList();

  private final Random random;

  public Slips(Random random) {
    this.random = random;
  }

  /** With up to three slips, and now and then in another encoding or with damaged bytes. */
  public Saved save(String text) {
    List<String> lines = new ArrayList<>(text.lines().toList());
    for (int left = random.nextInt(4); left > 0; left--) {
      slip(lines, random.nextInt(lines.size()));
    }
    String joined = String.join(pick(random, List.of("\n", "\n", "\n", "\r\n", "\r")), lines);
    byte[] bytes =
        switch (random.nextInt(30)) {
          case 0 -> joined.getBytes(UTF_16);
          case 1 -> joined.getBytes(UTF_16LE);
          case 2 -> joined.getBytes(ISO_8859_1);
          case 3 -> ("\ufeff" + joined).getBytes(UTF_8);
          default -> (joined + "\n").getBytes(UTF_8);
        };
    if (bytes.length > 0 && random.nextInt(8) == 0) {
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
    }
    return new Saved(
        random.nextInt(16) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length + 2)) : bytes);
  }

  private void slip(List<String> lines, int at) {
    String line = lines.get(at);
    int place = random.nextInt(line.length() + 1);
    int value = line.indexOf(':') + 1;
    String syntax = pick(random, SYNTAX);
    switch (random.nextInt(12)) {
      case 0 -> lines.set(at, "");
      case 1 -> lines.add(at, pick(random, lines));
      case 2 -> Collections.swap(lines, at, random.nextInt(lines.size()));
      case 3 -> lines.set(at, pick(random, List.of(" ", "  ", "\t", "- ")) + line);
      case 4 -> lines.set(at, line.replaceFirst("  ", random.nextBoolean() ? "" : "\t"));
      case 5 -> lines.set(at, line.substring(0, place));
      case 6 -> lines.set(at, line.substring(0, place) + syntax + line.substring(place));
      case 7 -> lines.set(at, line.substring(0, value) + " " + syntax + line.substring(value));
      case 8 -> {
        lines.set(at, line.substring(0, value) + " &a" + line.substring(value));
        int later = at + random.nextInt(lines.size() - at);
        String alias = pick(random, List.of("<<: *a", "<<: [*a, *a]", "*a : 1", "config: *a"));
        lines.add(later + 1, lines.get(later).replaceFirst("(?s)\\S.*", "") + alias);
      }
      default -> lines.set(at, line.substring(0, value) + " " + syntax);
    }
  }
}
