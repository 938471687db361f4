package io.jenkins.plugins.berth.jenkins.set;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import hudson.model.Result;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStep;
import io.jenkins.plugins.berth.jenkins.release.DeployManifestsBuilder;
import io.jenkins.plugins.berth.jenkins.release.DeployManifestsStep;
import io.jenkins.plugins.berth.testing.AgeKey;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.Project;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The steps for sets, manifests, encrypted files and post-renderers, on a real agent. */
@ExtendWith(SharedJenkins.class)
class SetStepsTest {
    private static final String FILES =
            """
            >> note/Chart.yaml
            {apiVersion: v2, name: note, version: 0.1.0}
            >> note/templates/all.yaml
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: {{ .Release.Name }} }
            data: {text: {{ .Values.text | default "none" | quote }}, more: {{ .Values.more | default "none" | quote }} }
            {{- with .Values.hook }}
            ---
            apiVersion: v1
            kind: Pod
            metadata:
              name: {{ $.Release.Name }}
              annotations: {helm.sh/hook: "post-install", sandbox.berth.jenkins.io/exit-code: "1"}
            spec: {restartPolicy: Never, containers: [{name: a, image: a}]}
            {{- end }}
            >> k8s/app.yaml
            {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {text: "${WHO} {{ x }}"}}
            ---
            {apiVersion: v1, kind: Pod, metadata: {name: app}, spec: {containers: [{name: a, image: "shop/api:1"}]}}
            """;

    private final TestJenkins j;
    private final TestCluster cluster = TestCluster.shared();
    private final String namespace = cluster.newNamespace();
    private Project project;

    SetStepsTest(TestJenkins j) {
        this.j = j;
    }

    @BeforeEach
    void project(@TempDir Path directory) {
        project = new Project(directory).writeAll(FILES);
    }

    @Test
    void aSetIsPlannedDeployedAndDrawn() throws Exception {
        AgeKey key = AgeKey.generate();
        key.encrypt(project.write("db.yaml", "text: hunter2\n"));
        project.write(
                "helmfile.yaml.gotmpl",
                """
                releases:
                  - {name: db, chart: ./note, secrets: [db.yaml]}
                  - name: api
                    chart: ./note
                    needs: [db]
                    values: [{text: '{{ requiredEnv "BUILD_NUMBER" }} {{ exec "printenv" (list "STAGE") | trim }} <b>{{ .Values.who }}'}]
                """);

        WorkflowRun build = j.buildAndAssertSuccess(job(
                """
                def set = target + [sopsCredentialsId: '%s', stateValues: [who: 'ana']]
                def plan = planReleaseSet(set)
                echo "planned: ${plan.summary}"
                echo "deployed: ${deployReleaseSet(set + [plan: plan]).members.collect { it.name + ' ' + it.state }}"
                echo "again: ${deployReleaseSet(set).changed}"
                """
                        .formatted(j.secretText(key.secret()))));

        assertThat(TestJenkins.getLog(build))
                .contains("planned: 2 to install", "deployed: [db done, api done]", "again: false");
        assertThat(List.of(text("db"), text("api"))).containsExactly("hunter2", "1 test <b>ana");
        assertThat(TestJenkins.everythingSavedOf(build)).doesNotContain("hunter2", key.secret());
        List<SetAction> graphs = build.getActions(SetAction.class);
        assertThat(page(build, graphs.get(0).getUrlName() + "/"))
                .contains("to install", "&lt;b>ana")
                .doesNotContain("hunter2");
        String member = graphs.get(1).getMembers().get(1).getPage();
        assertThat(page(build, ""))
                .contains("berth-graph-edges")
                .containsPattern("<a [^>]*" + member + "[^>]*>api</a>");
        assertThat(page(build, member)).contains("Install " + namespace + "/api");
    }

    @Test
    void stableForFailsAMemberThatIsReadyUntilItCrashes() throws Exception {
        project.writeAll(
                """
                >> helmfile.yaml
                releases: [{name: api, chart: ./crashing}]
                >> crashing/a.yaml
                apiVersion: v1
                kind: Pod
                metadata:
                  name: api
                  annotations: {sandbox.berth.jenkins.io/fail: crash-loop, sandbox.berth.jenkins.io/run-time: 1s}
                spec: {containers: [{name: a, image: a}]}
                """);

        WorkflowRun build = j.buildAndAssertStatus(
                Result.FAILURE, job("deployReleaseSet(target + [stableFor: '5m', gracePeriod: '0s'])"));

        j.assertLogContains("container a keeps crashing", build);
    }

    @Test
    void aStateSecretThatAPatchPutsIntoAMemberIsNotSaved() throws Exception {
        AgeKey key = AgeKey.generate();
        key.encrypt(project.write("state.yaml", "token: hunter4\n"));
        project.write(
                "helmfile.yaml.gotmpl",
                """
                environments: {default: {secrets: [state.yaml]}}
                ---
                releases:
                  - name: api
                    chart: ./note
                    jsonPatches: [{target: {version: v1, kind: ConfigMap, name: api}, patch: [{op: add, path: /data/text, value: {{ .Values.token }} }]}]
                    hooks: [{events: [presync], command: sh, args: [-c, "echo said {{ .Values.token }} >&2"]}]
                """);

        WorkflowRun build = j.buildAndAssertSuccess(
                job("deployReleaseSet(target + [sopsCredentialsId: '" + j.secretText(key.secret()) + "'])"));

        assertThat(text("api")).isEqualTo("hunter4");
        assertThat(TestJenkins.everythingSavedOf(build)).contains("said ****").doesNotContain("hunter4");
    }

    @Test
    void afterARestartAFailureStillUndoesWhatWasDoneBeforeIt() throws Exception {
        project.write(
                "helmfile.yaml",
                """
                releases:
                  - {name: db, chart: ./note}
                  - name: api
                    chart: ./note
                    needs: [db]
                    values: [{hook: true}]
                    hooks: [{events: [presync], command: sh, args: [-c, "[ -e waited ] || { touch waited; echo waiting >&2; sleep 300; }"]}]
                  - {name: web, chart: ./note, needs: [api]}
                """);
        WorkflowRun build = j.begin(job("deployReleaseSet(target + [rollbackOnFailure: true])"));
        j.waitForMessage("waiting", build);
        assertThat(text("db")).isEqualTo("none");

        j.restart();

        WorkflowRun resumed = j.assertBuildStatus(Result.FAILURE, j.waitForCompletion(j.reloaded(build)));
        assertThat(resumed.getAction(SetAction.class).getMembers())
                .extracting(SetAction.Box::getState)
                .containsExactly("undone", "failed", "not started");
        assertThat(text("db")).isNull();
    }

    @Test
    void manifestsArePlannedAndDeployedWithTheSameArguments() throws Exception {
        WorkflowRun build = j.buildAndAssertSuccess(
                job(
                        """
                def app = target + [name: 'app', files: ['k8s/'], images: ['shop/api': "shop/api:${env.BUILD_NUMBER}0"], variables: [WHO: 'ana'],
                    patches: [[target: [kind: 'ConfigMap'], patch: [[op: 'add', path: '/data/more', value: "b${env.BUILD_NUMBER}"]]]]]
                echo "revision ${deployManifests(app + [plan: planRelease(app)]).revision}"
                try { planRelease(app + [chart: 'note']) } catch (e) { echo e.message }
                try { planRelease(target + [name: 'app']) } catch (e) { echo e.message }
                """));

        assertThat(TestJenkins.getLog(build))
                .contains(
                        "revision 1",
                        "chart is for a chart, so it cannot go with files",
                        "chart is required, or else files or kustomization");
        assertThat(data("app")).isEqualTo(Map.of("text", "ana {{ x }}", "more", "b1"));
        assertThat(cluster.client()
                        .pods()
                        .inNamespace(namespace)
                        .withName("app")
                        .get()
                        .getSpec()
                        .getContainers()
                        .get(0)
                        .getImage())
                .isEqualTo("shop/api:10");
    }

    @Test
    void aChartTakesEncryptedFilesSecretFilesAndAPostRenderer() throws Exception {
        AgeKey key = AgeKey.generate();
        key.encrypt(project.write("prod.yaml", "text: hunter2\n"));

        WorkflowRun build = j.buildAndAssertSuccess(job(
                """
                def note = target + [name: 'note', chart: 'note', valuesFiles: ['secrets://prod.yaml']]
                try { helmLikeInstall(note) } catch (e) { echo e.message }
                helmLikeInstall(note + [sopsCredentialsId: '%s', secretValuesFiles: ['%s'], postRenderer: 'sed', postRendererArgs: ['s/name: note$/name: renamed/']])
                """
                        .formatted(
                                j.secretFile("# key\r\n" + key.secret() + "\r\n"), j.secretFile("more: hunter3\n"))));

        assertThat(TestJenkins.getLog(build)).contains("prod.yaml is encrypted by SOPS, and cannot be decrypted");
        assertThat(data("renamed")).isEqualTo(Map.of("text", "hunter2", "more", "hunter3"));
        assertThat(TestJenkins.everythingSavedOf(build)).doesNotContain("hunter", key.secret());
    }

    @Test
    void freestyleJobsDeployBoth() throws Exception {
        project.write("helmfile.yaml", "releases: [{name: db, chart: ./note}]");
        DeployManifestsStep manifests = new DeployManifestsStep("app");
        manifests.files = "project/k8s";
        manifests.variables = new HashMap<>(Map.of("WHO", "build $BUILD_NUMBER"));
        DeployReleaseSetStep set = new DeployReleaseSetStep();
        set.file = "project/helmfile.yaml";
        for (ClusterStep step : List.of(manifests, set)) {
            step.setNamespace(namespace);
            step.setCredentialsId(j.clusterCredentials());
        }
        FreeStyleProject job = j.createFreeStyleProject(TestCluster.uniqueName());
        job.setAssignedNode(j.agent());
        job.getBuildersList().addAll(List.of(new DeployManifestsBuilder(manifests), new DeployReleaseSetBuilder(set)));
        j.copyToWorkspace(project.directory(), job, j.agent(), "project");

        j.buildAndAssertSuccess(job);

        assertThat(List.of(text("app"), text("db"))).containsExactly("build 1 {{ x }}", "none");
    }

    private WorkflowJob job(String steps) throws Exception {
        WorkflowJob job = j.pipeline(
                """
                def target = [namespace: '%s', credentialsId: '%s']
                node('%s') { dir('project') { withEnv(['STAGE=test', 'PATH+SOPS=%s']) {
                %s
                } } }
                """
                        .formatted(
                                namespace,
                                j.clusterCredentials(),
                                TestJenkins.AGENT,
                                Program.SOPS.path().getParent(),
                                steps));
        j.copyToWorkspace(project.directory(), job, j.agent(), "project");
        return job;
    }

    private String page(WorkflowRun build, String address) throws Exception {
        return j.createWebClient()
                .goTo(build.getUrl() + address)
                .getWebResponse()
                .getContentAsString();
    }

    private String text(String name) {
        return data(name).get("text");
    }

    private Map<String, String> data(String name) {
        var configMap = cluster.client()
                .configMaps()
                .inNamespace(namespace)
                .withName(name)
                .get();
        return configMap == null ? Map.of() : configMap.getData();
    }
}
