package io.jenkins.plugins.berth.cli.sandbox.node;

import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks up the Secrets and ConfigMaps that a pod needs, and words what is missing as a kubelet does. */
record References(Cluster cluster, Pod pod) {
    private static final String SECRET = "Secret";
    private static final String CONFIG_MAP = "ConfigMap";

    Optional<String> missingForEnvironment(Pod.Container container) {
        Stream<Optional<String>> whole = container.spec().at("envFrom").items().stream()
                .map(from ->
                        problem(SECRET, from.at("secretRef")).or(() -> problem(CONFIG_MAP, from.at("configMapRef"))));
        Stream<Optional<String>> keys = container.spec().at("env").items().stream()
                .map(variable -> variable.at("valueFrom"))
                .map(from -> problem(SECRET, from.at("secretKeyRef"))
                        .or(() -> problem(CONFIG_MAP, from.at("configMapKeyRef"))));
        return Stream.concat(whole, keys).flatMap(Optional::stream).findFirst();
    }

    Optional<String> missingForVolumes() {
        return pod.at("spec", "volumes").items().stream()
                .flatMap(volume -> problem(SECRET, volume.at("secret"))
                        .or(() -> problem(CONFIG_MAP, volume.at("configMap")))
                        .map(problem -> "MountVolume.SetUp failed for volume \""
                                + volume.at("name").string() + "\" : " + problem)
                        .stream())
                .findFirst();
    }

    private Optional<String> problem(String kind, Tree reference) {
        if (!reference.exists() || reference.at("optional").isTrue()) {
            return Optional.empty();
        }
        String name = reference.at("secretName").string(reference.at("name").string());
        ObjectRef needed = new ObjectRef("v1", kind, pod.ref().namespace(), name);
        Optional<Map<String, Object>> object = cluster.get(needed);
        if (object.isEmpty()) {
            return Optional.of(kind.toLowerCase(Locale.ROOT) + " \"" + name + "\" not found");
        }
        return reference
                .at("key")
                .nonEmptyString()
                .filter(key -> !Tree.of(object.get(), "data", key).exists())
                .map(key -> "couldn't find key " + key + " in " + needed);
    }
}
