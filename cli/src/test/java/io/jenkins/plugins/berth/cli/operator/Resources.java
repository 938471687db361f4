package io.jenkins.plugins.berth.cli.operator;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.Readiness;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A namespace of its own, as a user of an operator works with it. */
public final class Resources implements AutoCloseable {
    public static final String WIDGET_API = "tests.berth.jenkins.io/v1";
    private static final String WIDGET_DEFINITION =
            """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: widgets.tests.berth.jenkins.io}
            spec:
              group: tests.berth.jenkins.io
              scope: Namespaced
              names: {kind: Widget, plural: widgets}
              versions:
                - name: v1
                  served: true
                  storage: true
                  subresources: {status: {}}
                  schema:
                    openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
            """;

    private final String namespace = TestCluster.shared().newNamespace();
    private final Cluster cluster = Cluster.connect(
            Connection.kubeconfigFile(TestCluster.shared().kubeconfig()).build());

    /** With the kind Widget, which takes any spec. */
    public static Resources withWidgets() {
        Resources resources = new Resources();
        ObjectRef definition = ObjectRef.of(resources.cluster.apply(Yaml.readMap(WIDGET_DEFINITION, "definition")));
        new Readiness(resources.cluster, Events.NONE)
                .awaitEstablished(List.of(definition), Deadline.after(Duration.ofMinutes(2)));
        return resources;
    }

    public String namespace() {
        return namespace;
    }

    public Cluster cluster() {
        return cluster;
    }

    public ObjectRef widget(String name, String yaml) {
        return create("apiVersion: " + WIDGET_API + "\nkind: Widget\nmetadata: {name: " + name + "}\n" + yaml);
    }

    ObjectRef create(String yaml) {
        Map<String, Object> object = Yaml.readMap(yaml, "object");
        Tree.of(object, "metadata").map().put("namespace", namespace);
        return ObjectRef.of(cluster.create(object));
    }

    ObjectRef ref(String apiVersion, String kind, String name) {
        return new ObjectRef(apiVersion, kind, namespace, name);
    }

    Tree get(ObjectRef object) {
        return Tree.of(cluster.get(object).orElse(null));
    }

    void patch(ObjectRef object, String yaml) {
        cluster.patch(object, Patch.merge(Yaml.readMap(yaml, "patch")));
    }

    Tree await(ObjectRef object, Predicate<Tree> wanted) {
        return Eventually.value(object.toString(), () -> get(object), wanted);
    }

    void awaitGone(ObjectRef object) {
        await(object, found -> !found.exists());
    }

    /** Waits for the condition to be true, and returns it. */
    Tree awaitCondition(ObjectRef object, String type) {
        return condition(
                await(
                        object,
                        found -> condition(found, type).at("status").string().equals("True")),
                type);
    }

    static Tree condition(Tree object, String type) {
        return object.at("status", "conditions").items().stream()
                .filter(each -> each.at("type").string().equals(type))
                .findFirst()
                .orElse(Tree.of(null));
    }

    @Override
    public void close() {
        cluster.close();
    }
}
