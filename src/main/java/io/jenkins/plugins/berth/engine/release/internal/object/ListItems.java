package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tells which item of one list is which of another, as the server does for the lists that it merges. */
public final class ListItems {
    private static final Set<String> BY_NAME = Set.of(
            "containers",
            "initContainers",
            "ephemeralContainers",
            "env",
            "volumes",
            "imagePullSecrets",
            "secrets",
            "webhooks",
            "matchConditions",
            "resourceClaims",
            "schedulingGates",
            "variables");
    private static final Map<String, String> BY_OTHER_KEY = Map.of(
            "volumeMounts", "mountPath", "volumeDevices", "devicePath", "hostAliases", "ip", "ownerReferences", "uid");

    private ListItems() {}

    /** What identifies an item of a built-in kind's list; empty if the list is always replaced whole. */
    public static Optional<String> mergeKey(String field, Tree item) {
        if (field.equals("ports")) {
            Tree port = item.at("containerPort").exists() ? item.at("containerPort") : item.at("port");
            return Optional.of(
                    port.text() + "/" + item.at("protocol").nonEmptyString().orElse("TCP"));
        }
        if (field.equals("finalizers")) {
            return item.nonEmptyString();
        }
        return item.at(BY_NAME.contains(field) ? "name" : BY_OTHER_KEY.getOrDefault(field, ""))
                .nonEmptyString();
    }

    /** The item's counterpart in another version of its list: by its key or name, or else by its place. */
    public static Tree counterpart(String field, Tree item, int index, Tree list) {
        List<Tree> others = list.items();
        Optional<String> key = identity(field, item);
        if (index < others.size() && identity(field, others.get(index)).equals(key)) {
            return others.get(index);
        }
        return others.stream()
                .filter(other -> key.isPresent() && identity(field, other).equals(key))
                .findFirst()
                .orElse(new Tree(null));
    }

    private static Optional<String> identity(String field, Tree item) {
        return mergeKey(field, item).or(item.at("name")::nonEmptyString);
    }
}
