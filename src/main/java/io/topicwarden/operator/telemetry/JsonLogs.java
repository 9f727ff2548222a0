package io.topicwarden.operator.telemetry;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jboss.logmanager.ExtFormatter;
import org.jboss.logmanager.ExtLogRecord;
import org.jboss.logmanager.handlers.ConsoleHandler;
import org.jspecify.annotations.Nullable;

/** One JSON object a line, with a change's fields at its top level. */
public final class JsonLogs extends ExtFormatter {
  private final ObjectMapper mapper = new ObjectMapper();

  /** Call before Quarkus boots, so that its own failures are JSON too. */
  public static void install() {
    System.setProperty("java.util.logging.manager", "org.jboss.logmanager.LogManager");
    System.setProperty("quarkus.log.console.enabled", "false");
    Handler stderr = new ConsoleHandler(ConsoleHandler.Target.SYSTEM_ERR, new JsonLogs());
    // Until Quarkus has set the levels, every logger passes everything.
    stderr.setLevel(Level.INFO);
    try {
      stderr.setEncoding("UTF-8");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Logger.getLogger("").addHandler(stderr);
  }

  @Override
  public String format(ExtLogRecord entry) {
    Map<String, @Nullable Object> line = new LinkedHashMap<>();
    line.put("time", entry.getInstant().toString());
    line.put("level", entry.getLevel().getName());
    line.put("logger", entry.getLoggerName());
    line.put("message", formatMessage(entry));
    for (Object argument : requireNonNullElse(entry.getParameters(), new Object[0])) {
      if (argument instanceof ChangeEntry change) {
        line.putAll(change.fields());
      } else if (argument instanceof MoveEntry move) {
        line.putAll(move.fields());
      }
    }
    if (entry.getThrown() != null) {
      StringWriter trace = new StringWriter();
      entry.getThrown().printStackTrace(new PrintWriter(trace));
      line.put("error", trace.toString());
    }
    return mapper.valueToTree(line) + "\n";
  }
}
