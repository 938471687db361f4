package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.Call;
import io.jenkins.plugins.berth.engine.template.GoValues;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code .Files}: the bytes of a chart's files by name. It holds them in memory, and so reaches no others. */
final class FilesObject extends NamedMap {
    private FilesObject(Map<String, Object> files) {
        super(files);
    }

    static FilesObject of(List<ChartFile> files) {
        Map<String, Object> byName = new LinkedHashMap<>();
        for (ChartFile file : files) {
            byName.put(file.name(), file.sharedData());
        }
        return new FilesObject(byName);
    }

    @Override
    public String typeName() {
        return "engine.files";
    }

    @Override
    public String elementType() {
        return "[]uint8";
    }

    @Override
    public @Nullable String parameters(String method) {
        return switch (method) {
            case "Get", "GetBytes", "Glob", "Lines" -> "string";
            case "AsConfig", "AsSecrets" -> "";
            default -> null;
        };
    }

    @Override
    public Object invoke(String method, Call call) {
        return switch (method) {
            case "Get" -> GoValues.string(bytes(call.string(0)));
            case "GetBytes" -> bytes(call.string(0));
            case "Glob" -> matching(call.string(0));
            case "Lines" -> GoValues.stringList(lines(call.string(0)));
            case "AsConfig" -> asYaml(GoValues::string);
            default -> asYaml(Base64.getEncoder()::encodeToString);
        };
    }

    private byte[] bytes(String name) {
        return entries.get(name) instanceof byte[] data ? data : new byte[0];
    }

    /** As in Helm, a malformed pattern matches every file. */
    private FilesObject matching(String pattern) {
        Optional<Glob> glob = Glob.parse(pattern, Glob.Dialect.FILES);
        Map<String, Object> matches = new LinkedHashMap<>();
        for (Map.Entry<String, Object> file : entries.entrySet()) {
            if (glob.isEmpty() || glob.get().matches(file.getKey())) {
                matches.put(file.getKey(), file.getValue());
            }
        }
        return new FilesObject(matches);
    }

    private List<String> lines(String name) {
        if (!entries.containsKey(name)) {
            return List.of();
        }
        String text = GoValues.string(bytes(name));
        if (text.isEmpty()) {
            throw new BerthException(name + " is empty, and Helm cannot read the lines of an empty file");
        }
        return List.of(
                text.substring(0, text.length() - (text.endsWith("\n") ? 1 : 0)).split("\n", -1));
    }

    private String asYaml(Function<byte[], String> encoding) {
        Map<String, Object> byBaseName = new HashMap<>();
        for (String name : entries.keySet()) {
            byBaseName.put(name.substring(name.lastIndexOf('/') + 1), encoding.apply(bytes(name)));
        }
        return GoValues.yaml(byBaseName);
    }
}
