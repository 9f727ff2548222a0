package io.topicwarden.cli.yaml;

import io.topicwarden.core.topic.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.function.Consumer;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Reads a stream of YAML or JSON documents. */
public final class YamlReader {
  private static final LoadSettings SETTINGS =
      LoadSettings.builder().setBufferSize(8192).setCodePointLimit(Integer.MAX_VALUE).build();

  private YamlReader() {}

  /** Hands on each document that is not empty, and a remark for each that cannot be read. */
  public static void read(InputStream bytes, Consumer<Document> documents, Consumer<Remark> faults)
      throws IOException {
    Splitter text = new Splitter(new YamlUnicodeReader(bytes));
    while (true) {
      try {
        if (!readOne(text, documents)) {
          return;
        }
      } catch (Unreadable e) {
        faults.accept(e.remark());
        if (e.endsFile()) {
          return;
        }
      }
    }
  }

  private static boolean readOne(Splitter text, Consumer<Document> documents) throws IOException {
    try {
      if (!text.next()) {
        return false;
      }
      compose(text, documents);
      return true;
    } catch (CharacterCodingException e) {
      throw Unreadable.pastLimit(text.line(), "the file is not UTF-8 text; save it as UTF-8");
    }
  }

  private static void compose(Splitter text, Consumer<Document> documents) throws IOException {
    int firstLine = text.line();
    try {
      ParserImpl parser = new ParserImpl(SETTINGS, new StreamReader(SETTINGS, text));
      new Composer(parser, text, firstLine, documents).compose();
    } catch (MarkedYamlEngineException e) {
      int line = firstLine + e.getProblemMark().map(mark -> mark.getLine()).orElse(0);
      if (text.hardSpaceLine() > 0 && Math.abs(text.hardSpaceLine() - line) <= 1) {
        throw Unreadable.at(
            text.hardSpaceLine(),
            "not valid YAML: this line has a no-break space; type a plain one");
      }
      throw Unreadable.at(line, text.isTemplated() ? TEMPLATE : explain(e, firstLine));
    } catch (ReaderException e) {
      throw Unreadable.pastLimit(
          firstLine,
          "this document has the control character U+%04X; remove it, or save the file as UTF-8"
              .formatted(e.getCodePoint()));
    } catch (YamlEngineException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw Unreadable.at(firstLine, "not valid YAML: " + Text.oneLine(e.toString(), 200));
    } catch (IllegalArgumentException e) {
      throw Unreadable.at(firstLine, "not valid YAML: an escape names no character; correct it");
    } catch (Unreadable e) {
      throw text.isTemplated() && !e.endsFile() ? Unreadable.at(e.remark().line(), TEMPLATE) : e;
    }
  }

  private static final String TEMPLATE =
      "not valid YAML, and it looks like a template; render it first, as in: helm template . |"
          + " topicwarden validate -";

  private static String explain(MarkedYamlEngineException e, int firstLine) {
    String problem = Text.oneLine(String.valueOf(e.getProblem()), 200);
    if (problem.contains("TAB")) {
      return "not valid YAML: a tab cannot indent; use spaces";
    } else if (problem.contains("'`'")) {
      return "not valid YAML: a backtick starts no value; remove the Markdown fence, or quote it";
    }
    String context =
        e.getContext() == null || e.getContextMark().isEmpty()
            ? ""
            : " (%s from line %d)"
                .formatted(e.getContext(), firstLine + e.getContextMark().get().getLine());
    return "not valid YAML: " + problem + context + "; check the indentation, quotes and brackets";
  }
}
