package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.cluster.internal.http.DaemonThreads;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Objects and clients for this package's tests. */
final class Samples {
    static final TestCluster SANDBOX = TestCluster.shared();
    static final Cluster ADMIN =
            Cluster.connect(Connection.kubeconfigText(SANDBOX.kubeconfigText()).build());

    private Samples() {}

    static Deadline generous() {
        return Deadline.after(Duration.ofMinutes(2));
    }

    static Map<String, Object> object(String apiVersion, String kind, String namespace, String name, String rest) {
        Map<String, Object> object = Yaml.readMap(rest, "sample");
        Map<String, Object> metadata = new HashMap<>(Map.of("namespace", namespace, "name", name));
        Tree.mergeInto(object, Map.of("apiVersion", apiVersion, "kind", kind, "metadata", metadata));
        return object;
    }

    static Map<String, Object> configMap(String namespace, String name, String data) {
        return object("v1", "ConfigMap", namespace, name, "data: {" + data + "}");
    }

    static Map<String, Object> definition(String group) {
        return object(
                "apiextensions.k8s.io/v1",
                "CustomResourceDefinition",
                "",
                "widgets." + group,
                """
                spec:
                  group: GROUP
                  scope: Namespaced
                  names: {kind: Widget, plural: widgets}
                  versions:
                  - name: v1
                    served: true
                    storage: true
                    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                """
                        .replace("GROUP", group));
    }

    static List<String> names(List<Map<String, Object>> objects) {
        return objects.stream().map(object -> ObjectRef.of(object).name()).toList();
    }

    /** Runs on a thread of its own, so that the test can interrupt it. */
    static <T> Running<T> start(Supplier<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Thread thread = DaemonThreads.start("test", () -> {
            try {
                result.complete(work.get());
            } catch (RuntimeException | AssertionError e) {
                result.completeExceptionally(e);
            }
        });
        return new Running<>(thread, result.orTimeout(3, TimeUnit.MINUTES));
    }

    record Running<T>(Thread thread, CompletableFuture<T> result) {
        T join() {
            return result.join();
        }
    }
}
