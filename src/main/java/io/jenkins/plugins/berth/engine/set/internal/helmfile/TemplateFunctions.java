package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.UserFiles;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.YamlNode;
import io.jenkins.plugins.berth.engine.program.ProgramCall;
import io.jenkins.plugins.berth.engine.template.Call;
import io.jenkins.plugins.berth.engine.template.GoValues;
import io.jenkins.plugins.berth.engine.template.Renderer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions that Helmfile has beyond those of charts, or in another form. */
final class TemplateFunctions {
    /** Built-in functions that mean something else in Helmfile. */
    static final Set<String> REPLACED = Set.of("get", "toYaml", "fromYaml", "fromJson");

    private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}]*)}|\\$([*#$@!?\\-\\d]|\\w+)");
    private static final Object ABSENT = new Object();

    private final Workspace workspace;
    private final Path directory;

    TemplateFunctions(Workspace workspace, Path directory) {
        this.workspace = workspace;
        this.directory = directory;
    }

    Renderer.Builder addTo(Renderer.Builder renderer) {
        return renderer.function("env", "string", call -> workspace.variable(call.string(0)))
                .function("requiredEnv", "string", this::requiredEnv)
                .function("expandenv", "string", this::expandEnv)
                .function("exec", "string, list, string...", call -> exec(Map.of(), call, 0))
                .function(
                        "envExec",
                        "map, string, list, string...",
                        call -> exec(Tree.of(call.value(0)).stringMap(), call, 1))
                .function("readFile", "string", call -> GoValues.string(workspace.files.bytes(path(call))))
                .function("isFile", "string", call -> Files.isRegularFile(path(call)))
                .function("isDir", "string", call -> Files.isDirectory(path(call)))
                .function("readDir", "string", this::readDir)
                .function("readDirEntries", "string", this::readDirEntries)
                .function("toYaml", "any", call -> GoValues.prettyYaml(call.value(0)))
                .function("fromYaml", "string", TemplateFunctions::fromYaml)
                .function("fromJson", "string", TemplateFunctions::fromJson)
                .function("get", "string, any...", TemplateFunctions::get)
                .function("getOrNil", "string, any", TemplateFunctions::getOrNil)
                .function("sprigGet", "map, string", call -> Tree.of(call.value(0))
                        .map()
                        .getOrDefault(call.string(1), ""))
                .function("setValueAtPath", "string, any, map", TemplateFunctions::setValueAtPath)
                .function("include", "string, any", call -> call.include(call.string(0), call.value(1)))
                .function("required", "string, any", TemplateFunctions::required)
                .function("fail", "string", call -> {
                    throw new BerthException(call.string(0));
                })
                .function("fetchSecretValue", "string", TemplateFunctions::withoutReferences)
                .function("expandSecretRefs", "map", TemplateFunctions::withoutReferences);
    }

    private Object requiredEnv(Call call) {
        String value = workspace.variable(call.string(0));
        if (value.isEmpty()) {
            throw new BerthException("required env var `" + call.string(0) + "` is not set");
        }
        return value;
    }

    private Object expandEnv(Call call) {
        return VARIABLE.matcher(call.string(0))
                .replaceAll(name ->
                        Matcher.quoteReplacement(workspace.variable(name.group(name.group(1) == null ? 2 : 1))));
    }

    /** @param first the place of the program among the arguments */
    private Object exec(Map<String, String> variables, Call call, int first) {
        String input = call.count() > first + 2 ? call.string(first + 2) : "";
        ProgramCall program = ProgramCall.of(
                        call.string(first), Tree.of(call.value(first + 1)).strings())
                .withEnvironment(variables)
                .withInput(input.getBytes(UTF_8))
                .in(directory.toString());
        return workspace.output(program);
    }

    private Path path(Call call) {
        try {
            return directory.resolve(call.string(0)).normalize();
        } catch (InvalidPathException e) {
            throw new BerthException("not a file's name: " + e.getReason(), e);
        }
    }

    private Object readDir(Call call) {
        return GoValues.stringList(workspace.files.children(path(call)).stream()
                .filter(file -> !Files.isDirectory(file))
                .map(file -> Path.of(call.string(0), UserFiles.name(file))
                        .normalize()
                        .toString())
                .toList());
    }

    private Object readDirEntries(Call call) {
        return new ArrayList<>(workspace.files.children(path(call)).stream()
                .map(file -> new Struct("fs.DirEntry")
                        .with("Name", UserFiles.name(file))
                        .with("IsDir", Files.isDirectory(file)))
                .toList());
    }

    private static @Nullable Object fromYaml(Call call) {
        List<YamlNode> documents = YamlNode.read(call.string(0), "yaml");
        return documents.isEmpty() ? null : documents.get(0).plain();
    }

    private static @Nullable Object fromJson(Call call) {
        try {
            return Json.readValue(call.string(0), "json");
        } catch (BerthException e) {
            // Sprig's function has no way to fail.
            return null;
        }
    }

    private static @Nullable Object get(Call call) {
        if (call.count() != 2 && call.count() != 3) {
            throw new BerthException("it takes a path, an optional default and a map");
        }
        Object found = find(call.string(0), call.value(call.count() - 1));
        if (found == ABSENT && call.count() == 2) {
            throw new BerthException("no value exists at " + call.string(0));
        }
        return found == ABSENT ? call.value(1) : found;
    }

    private static @Nullable Object getOrNil(Call call) {
        Object found = find(call.string(0), call.value(1));
        return found == ABSENT ? null : found;
    }

    private static @Nullable Object find(String path, @Nullable Object root) {
        Object current = root;
        for (String key : path.isEmpty() ? new String[0] : path.split("\\.")) {
            Map<?, ?> map = current instanceof Struct struct
                    ? struct.fields()
                    : Tree.of(current).map();
            if (!map.containsKey(key)) {
                return ABSENT;
            }
            current = map.get(key);
        }
        return current;
    }

    private static @Nullable Object setValueAtPath(Call call) {
        String path = call.string(0);
        int dot = path.lastIndexOf('.');
        Object parent = find(path.substring(0, Math.max(dot, 0)), call.value(2));
        if (!(parent instanceof Map)) {
            throw new BerthException("cannot set " + path + ": there is no map above it");
        }
        Tree.of(parent).map().put(path.substring(dot + 1), call.value(1));
        return call.value(2);
    }

    private static Object required(Call call) {
        return Optional.ofNullable(call.value(1))
                .filter(value -> !value.equals(""))
                .orElseThrow(() -> new BerthException(call.string(0)));
    }

    private static @Nullable Object withoutReferences(Call call) {
        SecretReferences.refuse(call.value(0), path -> "its argument");
        return call.value(0);
    }
}
