package io.jenkins.plugins.berth.jenkins.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.plugins.credentials.CredentialsScope;
import com.cloudbees.plugins.credentials.impl.UsernamePasswordCredentialsImpl;
import hudson.FilePath;
import hudson.model.FreeStyleProject;
import hudson.model.Result;
import hudson.model.TopLevelItem;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.cluster.BerthConfiguration;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStep;
import io.jenkins.plugins.berth.jenkins.cluster.NamedCluster;
import io.jenkins.plugins.berth.jenkins.endpoint.ExposeReplsetBuilder;
import io.jenkins.plugins.berth.jenkins.endpoint.ExposeReplsetStep;
import io.jenkins.plugins.berth.jenkins.endpoint.MonEndpointBuilder;
import io.jenkins.plugins.berth.jenkins.endpoint.MonEndpointStep;
import io.jenkins.plugins.berth.jenkins.hosts.ClaimAnsibleHostStep;
import io.jenkins.plugins.berth.jenkins.hosts.ClaimAnsibleHostWrapper;
import io.jenkins.plugins.berth.jenkins.release.HelmLikeInstallBuilder;
import io.jenkins.plugins.berth.jenkins.release.HelmLikeInstallStep;
import io.jenkins.plugins.berth.jenkins.release.RollbackReleaseBuilder;
import io.jenkins.plugins.berth.jenkins.release.RollbackReleaseStep;
import io.jenkins.plugins.berth.jenkins.release.UninstallReleaseBuilder;
import io.jenkins.plugins.berth.jenkins.release.UninstallReleaseStep;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Promises;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.flow.FlowDurabilityHint;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.job.properties.DurabilityHintJobProperty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Uses every step, shuts Jenkins down in the middle, and saves what {@link UpgradeTest} opens. */
@ExtendWith(SharedJenkins.class)
@EnabledIfSystemProperty(named = Promises.RECORD, matches = ".+")
class FixtureRecorder {
    private static final String CHART =
            """
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: {{ .Release.Name }}}
            data: {message: {{ .Values.message | quote }}}
            {{- range $weight, $name := ternary (list "migrate" "gate") list (hasKey .Values "gate") }}
            ---
            apiVersion: v1
            kind: Pod
            metadata:
              name: {{ $.Release.Name }}-{{ $name }}
              labels: {hook: {{ $name }}}
              annotations:
                helm.sh/hook: {{ $.Values.gate }}
                helm.sh/hook-weight: {{ $weight | quote }}
                sandbox.berth.jenkins.io/run-time: {{ eq $name "gate" | ternary "forever" "" | quote }}
            spec: {restartPolicy: Never, containers: [{name: hook, image: hook}]}
            {{- end }}
            """;
    /** A waiter's timeout counts from the recording. */
    private static final String RIG = "inventoryText: 'rig ansible_user=u', timeout: '800000h'";

    private final TestJenkins j;
    private final SavedJenkins saved;

    FixtureRecorder(TestJenkins j, @TempDir Path directory) throws Exception {
        this.j = j;
        saved = new SavedJenkins(directory);
    }

    @Test
    void record() throws Exception {
        Path fixture = Promises.RELEASED.resolve(System.getProperty(Promises.RECORD) + "/jenkins");
        j.restartIn(saved.home);
        saved.connect(j);
        configure();
        Files.write(
                Files.createDirectories(fixture).resolve(StoredArguments.FILE),
                StoredArguments.of(everyArgument()).stream()
                        .map(line -> line.replace(saved.namespace, SavedJenkins.NAMESPACE))
                        .toList());
        finishBuilds();
        pauseInBlocks();
        pauseInOperations();
        j.returnHome();
        saved.saveTo(fixture);
        assertHoldsNoLocalPath(fixture);
    }

    private static void assertHoldsNoLocalPath(Path fixture) throws IOException {
        String[] local = Stream.of("user.home", "user.dir", "java.home", "java.io.tmpdir")
                .map(System::getProperty)
                .toArray(String[]::new);
        try (Stream<Path> files = Files.walk(fixture)) {
            assertThat(files.filter(Files::isRegularFile)).allSatisfy(file -> assertThat(file)
                    .content(StandardCharsets.ISO_8859_1)
                    .doesNotContain(local));
        }
    }

    private void configure() throws Exception {
        j.add(
                j.jenkins,
                new UsernamePasswordCredentialsImpl(CredentialsScope.GLOBAL, "db", "", "shop", UpgradeTest.PASSWORD));
        j.add(
                j.jenkins,
                new UsernamePasswordCredentialsImpl(CredentialsScope.GLOBAL, "ceph", "", "ci", UpgradeTest.CEPH_KEY));
        NamedCluster staging = new NamedCluster("staging");
        staging.setCredentialsId(SavedJenkins.CLUSTER_CREDENTIALS);
        staging.setNamespace(saved.namespace);
        NamedCluster unused = new NamedCluster("unused");
        unused.setServerUrl("https://127.0.0.1:1");
        unused.setCaCertificate("first line\nsecond line");
        unused.setKubeContext("context");
        BerthConfiguration.get().setClusters(List.of(staging, unused));
    }

    private FreeStyleProject everyArgument() throws Exception {
        FreeStyleProject job = j.createFreeStyleProject(StoredArguments.JOB);
        Map<String, Object> values = Map.of(
                "image",
                Map.of("tag", "1.30"),
                "replicas",
                2,
                "debug",
                true,
                "zones",
                List.of("a", "b"),
                "motd",
                "one\ntwo",
                "nginx.conf",
                "${TEXT}");
        HelmLikeInstallStep install = filled(new HelmLikeInstallStep("shop", "charts/shop"));
        install.setValues(values);
        install.setPlan(null);
        RollbackReleaseStep rollback = filled(new RollbackReleaseStep("shop"));
        rollback.setRevision("${REVISION}");
        job.getBuildWrappersList().add(new ClaimAnsibleHostWrapper(filled(new ClaimAnsibleHostStep())));
        job.getBuildersList()
                .addAll(List.of(
                        new HelmLikeInstallBuilder(install),
                        new RollbackReleaseBuilder(rollback),
                        new UninstallReleaseBuilder(filled(new UninstallReleaseStep("shop"))),
                        new ExposeReplsetBuilder(filled(new ExposeReplsetStep("orders", "rs0"))),
                        new MonEndpointBuilder(filled(new MonEndpointStep(List.of("a", "b"))))));
        return job;
    }

    /** Gives every optional argument a value that is not its default. */
    private static <S> S filled(S step) throws Exception {
        Map<String, String> choices = Map.ofEntries(
                Map.entry("kubeCluster", "unused"),
                Map.entry("previousValues", "reuse"),
                Map.entry("crds", "skip"),
                Map.entry("cascade", "orphan"),
                Map.entry("type", "NodePort"),
                Map.entry("trafficPolicy", "Local"),
                Map.entry("ipFamily", "IPv6"),
                Map.entry("cephVersion", "reef"),
                Map.entry("inventoryFrom", "configmap/hosts"));
        for (PropertyDescriptor argument :
                Introspector.getBeanInfo(step.getClass()).getPropertyDescriptors()) {
            if (argument.getWriteMethod() == null) {
                continue;
            }
            String name = argument.getName();
            Object value =
                    switch (argument.getPropertyType().getSimpleName()) {
                        case "boolean" -> !(Boolean) argument.getReadMethod().invoke(step);
                        case "int", "Integer" -> 3;
                        case "List" -> List.of(name + "=1", name + "=2");
                        case "Map" -> Map.of("some.key", "the-" + name);
                        default -> choices.getOrDefault(name, name.endsWith("redentialsId") ? "db" : "the-" + name);
                    };
            argument.getWriteMethod().invoke(step, value);
        }
        return step;
    }

    private void finishBuilds() throws Exception {
        ClaimAnsibleHostStep claim = new ClaimAnsibleHostStep();
        claim.setInventoryText("rig ansible_user=u");
        claim.setPool("freestyle");
        HelmLikeInstallStep first = inStaging(new HelmLikeInstallStep("freestyle", "chart"));
        HelmLikeInstallStep second = inStaging(new HelmLikeInstallStep("freestyle", "chart"));
        second.setValues(Map.of("message", "build $BUILD_NUMBER"));
        ExposeReplsetStep replset = inStaging(new ExposeReplsetStep("orders", "rs0"));
        replset.setType("ClusterIP");
        FreeStyleProject job = withChart(j.createFreeStyleProject("freestyle"));
        job.getBuildWrappersList().add(new ClaimAnsibleHostWrapper(claim));
        job.getBuildersList()
                .addAll(List.of(
                        new HelmLikeInstallBuilder(first),
                        new HelmLikeInstallBuilder(second),
                        new RollbackReleaseBuilder(inStaging(new RollbackReleaseStep("freestyle"))),
                        new UninstallReleaseBuilder(inStaging(new UninstallReleaseStep("freestyle"))),
                        new ExposeReplsetBuilder(replset),
                        new MonEndpointBuilder(inStaging(new MonEndpointStep(List.of("a"))))));
        j.buildAndAssertSuccess(job);

        j.buildAndAssertSuccess(
                pipeline(
                        "finished",
                        """
                helmLikeInstall(chart + [values: [message: 'first']])
                planRelease(chart + [values: [message: 'second']])
                helmLikeInstall(chart + [values: [message: 'second']])"""));

        WorkflowRun lost = pause("lost-claim", "claimAnsibleHost(staging + [" + RIG + "]) { input 'Paused' }");
        TestCluster.shared().client().leases().inNamespace(saved.namespace).delete();
        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(lost));
    }

    private void pauseInBlocks() throws Exception {
        String body = "{ input 'Paused'; echo \"holds $BERTH_HOST\" }";
        pause("in-claim", "claimAnsibleHost(" + RIG + ") " + body);
        pause("in-cluster-claim", "claimAnsibleHost(staging + [" + RIG + "]) " + body);
        j.waitForMessage(
                "rig is held by",
                j.begin(pipeline("waiting-claim", "claimAnsibleHost(" + RIG + ") { echo \"holds $BERTH_HOST\" }")));
        pause(
                "in-replset",
                """
                withReplset(staging + [cluster: 'orders', replset: 'rs0', type: 'ClusterIP', databaseCredentialsId: 'db']) {
                  input 'Paused'
                  echo env.MONGODB_URI
                  writeFile file: 'uri', text: env.MONGODB_URI
                }""");
        pause(
                "in-mon-endpoint",
                """
                withMonEndpoint(staging + [mons: ['a'], cephCredentialsId: 'ceph']) {
                  input 'Paused'
                  echo readFile(env.CEPH_KEYRING)
                }""");
        pause(
                "holding-a-result",
                "def result = helmLikeInstall(chart); input 'Paused'; echo \"revision ${result.revision} of ${result.objects[0].kind}\"");
    }

    private void pauseInOperations() throws Exception {
        Map<String, String> operations = Map.of(
                "mid-install",
                "def result = helmLikeInstall(chart + [values: [message: 'new', gate: 'pre-install']])",
                "mid-upgrade",
                """
                helmLikeInstall(chart + [values: [message: 'old']])
                def result = helmLikeInstall(chart + [values: [message: 'new', gate: 'post-upgrade'], rollbackOnFailure: true])""",
                "mid-rollback",
                """
                helmLikeInstall(chart + [values: [message: 'good', gate: 'pre-rollback']])
                helmLikeInstall(chart + [values: [message: 'bad']])
                def result = rollbackRelease(release)""",
                "mid-uninstall",
                """
                helmLikeInstall(chart + [values: [gate: 'pre-delete']])
                def result = uninstallRelease(release)""");
        for (Map.Entry<String, String> operation : operations.entrySet()) {
            j.begin(pipeline(
                    operation.getKey(),
                    operation.getValue() + "\necho \"finished ${result.action} ${result.revision}\""));
            Eventually.holds(
                    "the gate of " + operation.getKey(),
                    () -> UpgradeTest.hook(saved.namespace, operation.getKey() + "-gate")
                                    .get()
                            != null);
        }
    }

    private WorkflowRun pause(String name, String steps) throws Exception {
        return j.waitForMessage("Proceed", j.begin(pipeline(name, steps)));
    }

    private WorkflowJob pipeline(String name, String steps) throws Exception {
        WorkflowJob job = withChart(j.createProject(WorkflowJob.class, name));
        // It saves a build's steps in one file, and not in one each.
        job.addProperty(new DurabilityHintJobProperty(FlowDurabilityHint.PERFORMANCE_OPTIMIZED));
        job.setDefinition(new CpsFlowDefinition(
                """
                def staging = [kubeCluster: 'staging']
                def release = staging + [name: env.JOB_NAME]
                def chart = release + [chart: 'chart']
                node {
                %s
                }"""
                        .formatted(steps),
                true));
        return job;
    }

    private <J extends TopLevelItem> J withChart(J job) throws Exception {
        if (!job.getName().matches(".*claim|in-.*")) {
            FilePath chart = j.agent().getWorkspaceFor(job).child("chart");
            chart.child("Chart.yaml").write("apiVersion: v2\nname: shop\nversion: 1.2.3\n", "UTF-8");
            chart.child("templates/all.yaml").write(CHART, "UTF-8");
        }
        return job;
    }

    private static <S extends ClusterStep> S inStaging(S step) {
        step.setKubeCluster("staging");
        return step;
    }
}
