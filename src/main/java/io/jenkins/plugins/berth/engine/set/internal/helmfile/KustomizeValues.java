package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.ManifestSet;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.Substitutions;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The values of a release whose chart is a kustomization. Helmfile passes them to {@code kustomize edit}. */
final class KustomizeValues {
    private KustomizeValues() {}

    static void apply(LoadedValues values, ManifestSet manifests, Release release) {
        Map<String, Object> given = values.values();
        for (String key : given.keySet()) {
            if (!key.equals("images")) {
                throw new BerthException(values.origin(List.of(key)).orElseGet(release::place)
                        + ": Berth does not support the value " + key + " for a kustomization, only images");
            }
        }
        Map<String, String> images = new LinkedHashMap<>();
        for (Tree image : Tree.of(given, "images").items()) {
            String name = image.at("name").text();
            String tag = image.at("newTag").exists() ? ":" + image.at("newTag").text() : "";
            String digest =
                    image.at("digest").exists() ? "@" + image.at("digest").text() : "";
            images.put(name, image.at("newName").string(name) + tag + digest);
        }
        Substitutions.images(manifests.objects(), images);
    }
}
