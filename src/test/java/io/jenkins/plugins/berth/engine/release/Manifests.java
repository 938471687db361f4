package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small manifests for tests that make up a chart. */
final class Manifests {
    private Manifests() {}

    static Chart chart(String... manifests) {
        return files(manifests).load();
    }

    static ChartFiles files(String... manifests) {
        return ChartFiles.named("shop").template("all.yaml", String.join("\n---\n", manifests));
    }

    static String configMap(String name, String data) {
        return "{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: {%s} }".formatted(name, data);
    }

    /** A Deployment named web. Each argument is some fields in YAML's flow style, or empty. */
    static String deployment(String spec, String container) {
        return """
                {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web} },
                 template: {metadata: {labels: {app: web} }, spec: {containers: [{name: app, %s}]} }, %s} }"""
                .formatted(container, spec);
    }

    static String hookJob(String name, String events, String pod) {
        return """
                {apiVersion: batch/v1, kind: Job, metadata: {name: %s, annotations: {helm.sh/hook: '%s'} },
                 spec: {backoffLimit: 0, template: {spec: {restartPolicy: Never, %s} } } }"""
                .formatted(name, events, pod);
    }

    /** A hook that fails the revision once all its objects are applied. */
    static String failingCheck() {
        return """
                {apiVersion: v1, kind: Pod, spec: {restartPolicy: Never, containers: [{name: c, image: c}]}, metadata: {name: check,
                 annotations: {helm.sh/hook: 'post-install,post-upgrade', sandbox.berth.jenkins.io/exit-code: '1'} } }""";
    }

    /** The CRD of a Widget, whose spec has these fields. */
    static String definition(String group, String... fields) {
        String properties =
                Stream.of(fields).map(field -> field + ": {type: string}").collect(Collectors.joining(", "));
        return """
                {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.%s},
                 spec: {group: %s, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true,
                 schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {%s} } } } } }]} }"""
                .formatted(group, group, properties);
    }

    static String widget(String group, String spec) {
        return "{apiVersion: %s/v1, kind: Widget, metadata: {name: w}, spec: {%s} }".formatted(group, spec);
    }
}
