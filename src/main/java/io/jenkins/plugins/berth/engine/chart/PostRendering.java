package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Hands a chart's output to its post-renderers, and files what comes back under the templates that it came from. */
final class PostRendering {
    private static final String SOURCE = "postrenderer.helm.sh/postrender-filename";

    private PostRendering() {}

    static SortedMap<String, String> apply(List<PostRenderer> renderers, SortedMap<String, String> outputs) {
        if (renderers.isEmpty()) {
            return outputs;
        }
        List<Map<String, Object>> objects = new ArrayList<>();
        outputs.forEach((source, output) -> Documents.split(output)
                .forEach(document ->
                        add(RenderedChart.read(source, output, document).object(), source, objects)));
        List<Map<String, Object>> changed = objects;
        for (PostRenderer renderer : renderers) {
            changed = renderer.apply(changed);
        }
        Map<String, List<String>> documents = new HashMap<>();
        for (int i = 0; i < changed.size(); i++) {
            String source = takeSource(changed.get(i)).orElse("generated-by-postrender-" + i + ".yaml");
            documents.computeIfAbsent(source, key -> new ArrayList<>()).add(Manifest.write(changed.get(i)));
        }
        SortedMap<String, String> files = new TreeMap<>();

        documents.forEach((source, texts) -> files.put(source, String.join("---\n", texts)));
        return files;
    }

    private static void add(Map<String, Object> object, String source, List<Map<String, Object>> objects) {
        if (Tree.of(object, "kind").string().endsWith("List") && object.containsKey("items")) {
            Tree.of(object, "items").items().forEach(item -> add(item.map(), source, objects));
        } else if (!object.isEmpty()) {
            Tree.mergeInto(object, Tree.copy(Map.of("metadata", Map.of("annotations", Map.of(SOURCE, source)))));
            objects.add(object);
        }
    }

    private static Optional<String> takeSource(Map<String, Object> object) {
        Tree annotations = Tree.of(object, "metadata", "annotations");
        Optional<String> source = annotations.at(SOURCE).nonEmptyString();
        if (source.isPresent()) {
            annotations.map().remove(SOURCE);
            if (annotations.map().isEmpty()) {
                Tree.of(object, "metadata").map().remove("annotations");
            }
        }
        return source;
    }
}
