package io.jenkins.plugins.berth.jenkins.history;

import hudson.model.Cause;
import hudson.model.CauseAction;
import hudson.model.Result;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.release.history.ReleaseHistory;
import io.jenkins.plugins.berth.engine.release.history.Row;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;

/** A Pipeline job that deploys a small shop to a namespace of its own. */
final class Storefront {
    static final String COMMIT = "3f9a1c27d04b8e65a1b2c3d4e5f60718293a4b5c";

    private static final ChartFiles CHART = ChartFiles.named("shop")
            .metadata("appVersion: \"4.2\"")
            .values("{tag: '1.0', replicas: 2, greeting: Welcome, password: none, exitCode: 0}")
            .template("NOTES.txt", "The shop says: {{ .Values.greeting }}")
            .template(
                    "objects.yaml",
                    """
                    apiVersion: v1
                    kind: ConfigMap
                    metadata: {name: {{ .Release.Name }}}
                    data:
                      greeting: {{ quote .Values.greeting }}
                      {{- if .Values.random }}
                      random: {{ randAlpha 20 | quote }}
                      {{- end }}
                    ---
                    apiVersion: v1
                    kind: Secret
                    metadata: {name: {{ .Release.Name }}}
                    stringData:
                      password: {{ quote .Values.password }}
                    ---
                    apiVersion: apps/v1
                    kind: Deployment
                    metadata: {name: {{ .Release.Name }}}
                    spec:
                      replicas: {{ .Values.replicas }}
                      selector: {matchLabels: {app: shop}}
                      template:
                        metadata:
                          labels: {app: shop}
                          {{- with .Values.podAnnotations }}
                          annotations: {{ toJson . }}
                          {{- end }}
                        spec:
                          containers: [{name: web, image: "{{ .Release.Name }}:{{ .Values.tag }}"}]
                    """)
            .template(
                    "migrate.yaml",
                    """
                    {{- if .Values.migrate }}
                    apiVersion: v1
                    kind: Pod
                    metadata:
                      name: migrate
                      annotations:
                        helm.sh/hook: pre-install,pre-upgrade
                        sandbox.berth.jenkins.io/log: {{ print "migrating for " .Values.greeting | quote }}
                        sandbox.berth.jenkins.io/exit-code: {{ quote .Values.exitCode }}
                    spec:
                      restartPolicy: Never
                      containers: [{name: migrate, image: shop}]
                    {{- end }}
                    """);

    final String namespace;
    final WorkflowJob job;
    private final TestJenkins j;
    final String credentialsId;

    Storefront(TestJenkins j) throws Exception {
        this(j, j.pipeline(""), TestCluster.shared().newNamespace());
    }

    /** With credentials of its own. */
    Storefront(TestJenkins j, WorkflowJob job, String namespace) throws Exception {
        this.j = j;
        this.job = job;
        this.namespace = namespace;
        credentialsId = j.clusterCredentials();
        CHART.writeIn(Path.of(j.jenkins.getWorkspaceFor(job).getRemote()));
    }

    /** Runs the steps as a build that ana started. They may use the map {@code shop}, which aims a step at the release. */
    WorkflowRun run(Result expected, String steps) throws Exception {
        define(steps);
        return j.assertBuildStatus(expected, job.scheduleBuild2(0, new CauseAction(new Cause.UserIdCause("ana"))));
    }

    void define(String steps) throws Exception {
        job.setDefinition(new CpsFlowDefinition(
                "def shop = [name: 'shop', chart: 'shop', namespace: '" + namespace + "', credentialsId: '"
                        + credentialsId + "']\n" + "node('built-in') { withEnv(['GIT_COMMIT=" + COMMIT + "']) {\n"
                        + steps + "\n} }",
                true));
    }

    /** A successful build for each of the Groovy maps of values. */
    void deploy(String... values) throws Exception {
        for (String each : values) {
            run(Result.SUCCESS, "helmLikeInstall(shop + [values: " + each + "])");
        }
    }

    String releaseAddress() {
        return revision(1).releaseAddress();
    }

    Row revision(int number) {
        return Histories.viewOf(job)
                .row(
                        release(),
                        release().entries().stream()
                                .filter(entry -> entry.revision() == number)
                                .findFirst()
                                .orElseThrow());
    }

    String idOf(int revision) {
        return revision(revision).entry().id();
    }

    ReleaseHistory release() {
        return Histories.of(job).releases().get(0);
    }

    /** As somebody would with kubectl. */
    void editGreeting(String text) {
        TestCluster.shared()
                .client()
                .configMaps()
                .inNamespace(namespace)
                .withName("shop")
                .edit(map -> {
                    map.getData().put("greeting", text);
                    return map;
                });
    }

    void helm(Object... arguments) {
        Program.HELM
                .run(Stream.concat(
                                Stream.of(arguments),
                                Stream.of(
                                        "-n",
                                        namespace,
                                        "--kubeconfig",
                                        TestCluster.shared().kubeconfig()))
                        .toArray())
                .succeeded();
    }

    Path chart() {
        return Path.of(j.jenkins.getWorkspaceFor(job).getRemote(), "shop");
    }

    /** The data of the shop's ConfigMap in the cluster. */
    Map<String, String> settings() {
        return TestCluster.shared()
                .client()
                .configMaps()
                .inNamespace(namespace)
                .withName("shop")
                .get()
                .getData();
    }
}
