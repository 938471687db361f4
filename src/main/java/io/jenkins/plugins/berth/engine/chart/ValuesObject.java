package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.template.Call;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code .Values}: a map, with the few methods that Helm gives it. */
final class ValuesObject extends NamedMap {
    ValuesObject(Map<String, Object> values) {
        super(values);
    }

    @Override
    public String typeName() {
        return "common.Values";
    }

    @Override
    public Map<String, Object> emptyCopy() {
        return new ValuesObject(new LinkedHashMap<>());
    }

    @Override
    public @Nullable String parameters(String method) {
        return switch (method) {
            case "AsMap", "YAML" -> "";
            case "Table", "PathValue" -> "string";
            default -> null;
        };
    }

    @Override
    public @Nullable Object invoke(String method, Call call) {
        return switch (method) {
            case "AsMap" -> entries.isEmpty() ? new LinkedHashMap<>() : entries;
            case "YAML" -> Yaml.write(entries);
            case "Table" -> table(call.string(0));
            default -> scalarOrList(call.string(0));
        };
    }

    private ValuesObject table(String path) {
        Map<String, Object> table = Tables.asTable(Tables.at(entries, path));
        if (table == null) {
            throw new BerthException("\"" + path + "\" is not a table");
        }
        return new ValuesObject(table);
    }

    private @Nullable Object scalarOrList(String path) {
        int dot = path.lastIndexOf('.');
        String key = path.substring(dot + 1);
        Map<String, Object> table = dot < 0 ? entries : Tables.asTable(Tables.at(entries, path.substring(0, dot)));
        if (table == null || !table.containsKey(key) || table.get(key) instanceof Map) {
            throw new BerthException("\"" + path + "\" is not a value");
        }
        return table.get(key);
    }
}
