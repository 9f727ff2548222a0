package io.topicwarden.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.compiler.LuaC;
import org.luaj.vm2.lib.BaseLib;

/** Runs the Argo CD health script as Argo CD does: with no string or other library. */
final class ArgoHealth {
  private ArgoHealth() {}

  /** "Healthy: InSync: Kafka matches the spec". */
  static String of(Object resource) throws IOException {
    Globals lua = new Globals();
    lua.load(new BaseLib());
    LuaC.install(lua);
    lua.set("obj", toLua(new ObjectMapper().convertValue(resource, Map.class)));
    LuaValue health =
        lua.load(Files.readString(Path.of("examples/gitops/argocd/health.lua"))).call();
    return health.get("status").checkjstring() + ": " + health.get("message").checkjstring();
  }

  private static LuaValue toLua(Object value) {
    LuaTable table = new LuaTable();
    if (value instanceof Map<?, ?> members) {
      members.forEach((key, member) -> table.set(key.toString(), toLua(member)));
    } else if (value instanceof List<?> items) {
      items.forEach(item -> table.set(table.length() + 1, toLua(item)));
    } else if (value instanceof Number number) {
      return LuaValue.valueOf(number.doubleValue());
    } else {
      return value == null ? LuaValue.NIL : LuaValue.valueOf(value.toString());
    }
    return table;
  }
}
