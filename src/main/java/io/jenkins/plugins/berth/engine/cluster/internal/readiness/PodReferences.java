package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The Secrets and ConfigMaps without which a pod cannot start. */
final class PodReferences {
    /** @param key empty if the object alone is needed */
    record Reference(String kind, String name, String key) {
        boolean isMetBy(Map<String, Object> object) {
            return key.isEmpty()
                    || Tree.of(object, "data", key).exists()
                    || Tree.of(object, "binaryData", key).exists();
        }

        @Override
        public String toString() {
            return (key.isEmpty() ? "" : "the key " + key + " of ") + kind + " " + name;
        }
    }

    private PodReferences() {}

    static List<Reference> ofVolumes(Map<String, Object> pod) {
        return Tree.of(pod, "spec", "volumes").items().stream()
                .flatMap(volume -> Stream.concat(Stream.of(volume), volume.at("projected", "sources").items().stream()))
                .flatMap(source -> in(source, ""))
                .toList();
    }

    static List<Reference> ofEnvironment(Map<String, Object> pod) {
        return Stream.of("initContainers", "containers")
                .flatMap(list -> Tree.of(pod, "spec", list).items().stream())
                .flatMap(container -> Stream.concat(
                        container.at("envFrom").items().stream().flatMap(source -> in(source, "Ref")),
                        container.at("env").items().stream()
                                .flatMap(variable -> in(variable.at("valueFrom"), "KeyRef"))))
                .toList();
    }

    private static Stream<Reference> in(Tree source, String suffix) {
        return Stream.concat(
                required("Secret", source.at("secret" + suffix)),
                required("ConfigMap", source.at("configMap" + suffix)));
    }

    private static Stream<Reference> required(String kind, Tree reference) {
        String name = reference.at("secretName").string(reference.at("name").string());
        if (name.isEmpty() || reference.at("optional").isTrue()) {
            return Stream.of();
        }
        Stream<String> keys = Stream.concat(Stream.of(reference), reference.at("items").items().stream())
                .flatMap(item -> item.at("key").nonEmptyString().stream());
        return Stream.concat(Stream.of(""), keys).map(key -> new Reference(kind, name, key));
    }
}
