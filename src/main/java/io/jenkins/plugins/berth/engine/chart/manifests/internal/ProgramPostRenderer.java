package io.jenkins.plugins.berth.engine.chart.manifests.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.PostRenderer;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Utf8;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.program.ProgramCall;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Pipes the objects through a program. */
public record ProgramPostRenderer(ProgramCall call, ProgramRunner programs) implements PostRenderer {
    @Override
    public List<Map<String, Object>> apply(List<Map<String, Object>> objects) {
        String input = objects.stream().map(Yaml::writePretty).collect(Collectors.joining("---\n"));
        byte[] output = programs.run(call.withInput(input.getBytes(UTF_8))).outputOfSuccess();
        String name = "the output of the post-renderer " + call.program();
        List<Map<String, Object>> changed = new ArrayList<>();
        for (Object document : Yaml.readDocuments(Utf8.decode(output, name), name)) {
            if (!Tree.of(document, "kind").exists()) {
                throw new BerthException(name + ": document " + (changed.size() + 1) + " is not a Kubernetes object");
            }
            changed.add(Tree.of(document).map());
        }
        if (changed.isEmpty() && !objects.isEmpty()) {
            throw new BerthException(name + " is empty, which would remove every object of the release");
        }
        return changed;
    }
}
