package io.jenkins.plugins.berth.engine.claim;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.inventory.Inventory;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * An inventory kept in a cluster: in a ConfigMap, a Secret or the annotation of a workload.
 *
 * @param key one key of a ConfigMap or Secret, or empty for all of them
 */
public record ClusterInventory(ObjectRef object, String key) {
    static final String ANNOTATION = "kansible.fabric8.io/host-inventory";

    private static final List<Kind> COMMON_KINDS = List.of(
            new Kind("v1", "ConfigMap", "cm"),
            new Kind("v1", "Secret", "secret"),
            new Kind("v1", "ReplicationController", "rc"),
            new Kind("v1", "Pod", "po"),
            new Kind("apps/v1", "Deployment", "deploy"),
            new Kind("apps/v1", "ReplicaSet", "rs"),
            new Kind("apps/v1", "StatefulSet", "sts"),
            new Kind("apps/v1", "DaemonSet", "ds"),
            new Kind("batch/v1", "Job", "job"),
            new Kind("batch/v1", "CronJob", "cj"));

    private record Kind(String apiVersion, String name, String shortName) {
        boolean answersTo(String word) {
            return word.equalsIgnoreCase(name) || word.equalsIgnoreCase(name + "s") || word.equals(shortName);
        }
    }

    /** Takes {@code KIND/NAME} or {@code KIND/NAME/KEY}. */
    public static ClusterInventory named(String reference, Cluster cluster, String namespace) {
        String[] parts = reference.split("/", -1);
        if (parts.length < 2 || parts.length > 3 || Arrays.asList(parts).contains("")) {
            throw new BerthException("\"" + reference + "\" must be KIND/NAME, such as deployment/web, or "
                    + "configmap/NAME/KEY or secret/NAME/KEY");
        }
        Kind kind = COMMON_KINDS.stream()
                .filter(common -> common.answersTo(parts[0]))
                .findFirst()
                .or(() -> cluster.discovery().resources().stream()
                        .map(served -> new Kind(served.apiVersion(), served.kind(), served.plural()))
                        .filter(served -> served.answersTo(parts[0]))
                        .findFirst())
                .orElseThrow(() -> new BerthException("the cluster has no kind \"" + parts[0] + "\""));
        ObjectRef object = new ObjectRef(kind.apiVersion(), kind.name(), namespace, parts[1]);
        return new ClusterInventory(object, parts.length == 3 ? parts[2] : "");
    }

    public Inventory read(Cluster cluster, Events events) {
        Map<String, Object> found = cluster.get(object).orElseThrow(() -> new BerthException("there is no " + object));
        Map<String, String> texts = textsOf(found);
        if (!key.isEmpty() && !texts.containsKey(key)) {
            throw new BerthException(object + " has no key " + key + "; it has " + new TreeSet<>(texts.keySet()));
        }
        if (key.isEmpty() && texts.size() > 1 && !isWorkload() && object.kind().equals("Secret")) {
            // A password beside the inventory would be read as the name of a host, and names are not secret.
            throw new BerthException(
                    object + " has the keys " + new TreeSet<>(texts.keySet()) + "; name one, as in " + this + "/KEY");
        }
        Map<String, String> named = new HashMap<>();
        texts.forEach((name, text) -> {
            if (key.isEmpty() || key.equals(name)) {
                named.put(object + (name.equals(ANNOTATION) ? "" : "/" + name), text);
            }
        });
        return Inventory.parse(object.toString(), named, events);
    }

    /** As {@link #named} takes it. */
    @Override
    public String toString() {
        return object.kind().toLowerCase(Locale.ROOT) + "/" + object.name() + (key.isEmpty() ? "" : "/" + key);
    }

    boolean isWorkload() {
        return !object.group().isEmpty() || !List.of("ConfigMap", "Secret").contains(object.kind());
    }

    static Optional<String> annotationOf(Map<String, Object> workload) {
        return Stream.of(Tree.of(workload), Tree.of(workload, "spec", "template"))
                .map(part -> part.at("metadata", "annotations", ANNOTATION))
                .filter(Tree::exists)
                .map(Tree::string)
                .findFirst();
    }

    private Map<String, String> textsOf(Map<String, Object> found) {
        if (isWorkload()) {
            String text = annotationOf(found)
                    .orElseThrow(() -> new BerthException(object + " has no annotation " + ANNOTATION));
            return Map.of(ANNOTATION, text);
        }
        Map<String, String> texts = Tree.of(found, "data").stringMap();
        if (object.kind().equals("Secret")) {
            texts.replaceAll((name, encoded) -> new String(Base64.getDecoder().decode(encoded), UTF_8));
        }
        return texts;
    }
}
