package io.jenkins.plugins.berth.cli.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What playbooks see and what users see of them, with the real Ansible. */
class ReconcileTest {
    private static final String WIDGETS =
            "- group: tests.berth.jenkins.io\n  version: v1\n  kind: Widget\n  playbook: play.yml\n";

    private final Resources resources = Resources.withWidgets();

    @TempDir
    Path folder;

    @AfterEach
    void disconnect() {
        resources.close();
    }

    @Test
    void theSpecArrivesAsInertVariablesAndOnlySelectedResourcesRun() throws IOException {
        String tasks =
                """
                - assert:
                    that:
                      - "'{{ ansible_operator_meta.name }}' == 'chosen'"
                      - "'{{ tier }}' == 'gold-1'"
                - copy:
                    dest: "{{ playbook_dir }}/seen.json"
                    content: "{{ {'text': free_text, 'pod': pod_spec, 'raw': _tests_berth_jenkins_io_widget_spec.podSpec,
                      'meta': ansible_operator_meta, 'var': from_watches} | to_json }}"
                """;
        ObjectRef ignored = resources.widget("ignored", "");
        try (Resources second = new Resources()) {
            ObjectRef widget = second.widget(
                    "chosen",
                    """
                    spec:
                      freeText: "{{ 6 * 7 }} {% raw %} é😀"
                      tier: gold-1
                      podSpec: {hostIPs: ["{{ lookup('env', 'HOME') }}"], maxSurge: 3}
                      ansiblePythonInterpreter: /bin/false
                    """);
            second.patch(widget, "metadata: {labels: {tier: gold}}");
            String settings = "  selector: {matchLabels: {tier: gold}}\n  vars: {from_watches: '{{ 1 + 1 }}'}\n";
            try (OperatorProcess operator = start(resources.namespace() + ", " + second.namespace(), settings, tasks)) {
                second.awaitCondition(widget, "Successful");

                Tree seen = Tree.of(Json.readMap(Files.readString(folder.resolve("seen.json")), "seen"));
                List<String> hostIps = List.of("{{ lookup('env', 'HOME') }}");
                assertThat(seen.at("text").string()).isEqualTo("{{ 6 * 7 }} {% raw %} é😀");
                assertThat(seen.at("pod").map()).isEqualTo(Map.of("host_ips", hostIps, "max_surge", 3L));
                assertThat(seen.at("raw").map()).isEqualTo(Map.of("hostIPs", hostIps, "maxSurge", 3L));
                assertThat(seen.at("meta").map()).isEqualTo(Map.of("name", "chosen", "namespace", second.namespace()));
                assertThat(seen.at("var").text()).isEqualTo("2");
                assertThat(operator.log()).contains("may not set the variable ansible_python_interpreter");
                assertThat(resources.get(ignored).at("status").exists()).isFalse();
            }
        }
    }

    @Test
    void theStatusNamesTheFailureThatWasNeitherIgnoredNorRescued() throws IOException {
        String tasks =
                """
                - {fail: {msg: ignored}, ignore_errors: true}
                - {block: [{fail: {msg: rescued}}], rescue: [{set_fact: {password: hunter2}}]}
                - {fail: {msg: "no room for {{ item }}"}, loop: [carts]}
                """;
        ObjectRef widget = resources.widget("full", "");
        try (OperatorProcess operator = start(resources.namespace(), "", tasks)) {
            Tree failure = resources.awaitCondition(widget, "Failure");

            assertThat(failure.at("message").string())
                    .contains("no room for carts")
                    .doesNotContain("ignored", "rescued");
            assertThat(failure.at("ansibleResult", "failures").number(0)).isEqualTo(1);
            assertThat(operator.log()).doesNotContain("hunter2");

            Files.writeString(folder.resolve("play.yml"), "- hosts: localhost\n  tasks: [{no_such_module: {}}]\n");
            resources.await(widget, found -> Resources.condition(found, "Failure")
                    .at("message")
                    .string()
                    .contains("no_such_module"));
        }
    }

    @Test
    void aFailingFinalizerStaysEvenWithoutManagedStatus() throws IOException {
        String settings =
                "  manageStatus: false\n  finalizer: {name: tests.berth.jenkins.io/clean, vars: {leaving: true}}\n";
        String tasks = "- assert: {that: \"leaving is undefined or (playbook_dir ~ '/clean') is file\"}\n";
        ObjectRef widget = resources.widget("stubborn", "");
        try (OperatorProcess operator = start(resources.namespace(), settings, tasks)) {
            resources.await(widget, found -> found.at("metadata", "finalizers").exists());

            resources.cluster().delete(widget);

            operator.awaitLog("the run failed");
            assertThat(resources.get(widget).at("metadata", "finalizers").strings())
                    .containsExactly("tests.berth.jenkins.io/clean");
            assertThat(resources.get(widget).at("status").exists()).isFalse();

            Files.createFile(folder.resolve("clean"));
            resources.awaitGone(widget);
        }
    }

    @Test
    void aRunThatAsksForAnotherIsNeitherASuccessNorTheEndOfItsFinalizer() throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("library")).resolve("requeue_after"),
                "#!/bin/sh\n. \"$1\"\necho \"{\\\"period\\\": \\\"$time\\\"}\"\n");
        String settings = "  finalizer: {name: tests.berth.jenkins.io/clean, vars: {leaving: true}}\n";
        String tasks =
                """
                - debug: {msg: "leaving={{ leaving is defined }}"}
                - {requeue_after: {time: 100ms}, when: "(playbook_dir ~ '/clean') is not file"}
                """;
        ObjectRef widget = resources.widget("slow", "");
        try (OperatorProcess operator = start(resources.namespace(), settings, tasks)) {
            operator.awaitLog("(?s)not finished.*not finished");
            assertThat(Resources.condition(resources.get(widget), "Successful").exists())
                    .isFalse();

            resources.cluster().delete(widget);

            operator.awaitLog("(?s)leaving=True.*not finished.*leaving=True");
            assertThat(resources.get(widget).exists()).isTrue();
            Files.createFile(folder.resolve("clean"));
            resources.awaitGone(widget);
        }
    }

    @Test
    void aResourceRunsAgainAfterItsPeriodAndIsCounted() throws IOException {
        resources.widget("ticking", "");
        try (OperatorProcess operator =
                start(resources.namespace(), "  reconcilePeriod: 100ms\n", "- debug: {msg: tick}\n")) {
            operator.awaitLog("(?s)reconciled.*reconciled");

            String metrics = Http.get(
                            "http://127.0.0.1:" + operator.awaitLog("metrics are on port (\\d+)") + "/metrics", "")
                    .body();
            String probes = "http://127.0.0.1:" + operator.awaitLog("probes are on port (\\d+)");
            assertThat(metrics)
                    .containsPattern(
                            "reconcile_result\\{GVK=\"tests.berth.jenkins.io/v1, Kind=Widget\",result=\"succeeded\"} [2-9]");
            assertThat(Http.get(probes + "/healthz", "").code()).isEqualTo(200);
            assertThat(Http.get(probes + "/readyz", "").code()).isEqualTo(200);
            assertThat(operator.log())
                    .containsPattern("Berth .*, Java .*, ansible-runner \\d.*, Kubernetes v1")
                    .contains("ok: tick");
        }
    }

    @Test
    void anOwnerAnnotationThatNamesAFolderDeletesNothing() throws IOException {
        Path bystander = Files.createDirectory(folder.resolve("bystander"));
        String tasks =
                """
                - kubernetes.core.k8s:
                    namespace: "{{ ansible_operator_meta.namespace }}"
                    definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: owned}}
                """;
        ObjectRef owned = resources.ref("v1", "ConfigMap", "owned");
        resources.widget("owner", "");
        try (OperatorProcess operator = start(resources.namespace(), "", tasks)) {
            operator.awaitLog("reconciled");

            resources
                    .cluster()
                    .delete(resources.create("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: stray, annotations: {"
                            + "operator-sdk/primary-resource-type: Widget.tests.berth.jenkins.io,"
                            + " operator-sdk/primary-resource: '/" + bystander + "'}}"));

            // Changes are taken in order, so once this one is repaired the one above has had its turn.
            resources.cluster().delete(owned);
            resources.await(owned, Tree::exists);
            assertThat(bystander).exists();
        }
    }

    private OperatorProcess start(String namespaces, String settings, String tasks) throws IOException {
        Files.writeString(folder.resolve("play.yml"), "- hosts: localhost\n  tasks:\n" + tasks.indent(4));
        Path watches = Files.writeString(folder.resolve("watches.yaml"), WIDGETS + settings);
        return new OperatorProcess(OperatorProcess.watching(namespaces), folder, watches);
    }
}
