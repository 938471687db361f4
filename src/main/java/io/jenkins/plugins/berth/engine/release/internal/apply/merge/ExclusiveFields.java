package io.jenkins.plugins.berth.engine.release.internal.apply.merge;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The fields of built-in kinds that the server refuses to see together. */
final class ExclusiveFields {
    private static final Set<String> HANDLERS = Set.of("exec", "httpGet", "tcpSocket", "grpc", "sleep");
    private static final Map<String, Set<String>> ONE_OF = Map.of(
            "env",
            Set.of("value", "valueFrom"),
            "volumeMounts",
            Set.of("subPath", "subPathExpr"),
            "clientConfig",
            Set.of("url", "service"),
            "defaultBackend",
            Set.of("service", "resource"),
            "spec",
            Set.of("minAvailable", "maxUnavailable"),
            "livenessProbe",
            HANDLERS,
            "readinessProbe",
            HANDLERS,
            "startupProbe",
            HANDLERS,
            "postStart",
            HANDLERS,
            "preStop",
            HANDLERS);
    private static final Set<String> ONE_SOURCE = Set.of("volumes", "valueFrom");
    private static final OnlyWith ROLLING = new OnlyWith("rollingUpdate", "RollingUpdate");
    private static final OnlyWith LOCAL_PROFILE = new OnlyWith("localhostProfile", "Localhost");
    private static final Map<String, OnlyWith> BY_TYPE = Map.of(
            "strategy", ROLLING,
            "updateStrategy", ROLLING,
            "seccompProfile", LOCAL_PROFILE,
            "appArmorProfile", LOCAL_PROFILE,
            "spec", new OnlyWith("loadBalancerSourceRanges", "LoadBalancer"));

    private record OnlyWith(String field, String type) {}

    private ExclusiveFields() {}

    /** The live keys that have to go for the wanted ones to be accepted. The field is the map's name, or its list's. */
    static Set<String> displaced(String field, Tree wanted, Tree live) {
        Set<String> rivals = new HashSet<>();
        Set<String> group = ONE_SOURCE.contains(field)
                ? MapEdits.without(live.map(), "name").keySet()
                : ONE_OF.getOrDefault(field, Set.of());
        boolean chooses = wanted.map().keySet().stream()
                .anyMatch(key -> wanted.at(key).exists()
                        && (ONE_SOURCE.contains(field) ? !key.equals("name") : group.contains(key)));
        if (chooses) {
            rivals.addAll(group);
        }
        OnlyWith dependent = BY_TYPE.get(field);
        if (dependent != null && !wanted.at("type").string(dependent.type()).equals(dependent.type())) {
            rivals.add(dependent.field());
        } else if (ROLLING.equals(dependent)
                && wanted.at(ROLLING.field()).exists()
                && !live.at("type").string().equals(ROLLING.type())) {
            rivals.add("type");
        }
        rivals.removeIf(key -> wanted.at(key).exists() || !live.at(key).exists());
        return rivals;
    }
}
