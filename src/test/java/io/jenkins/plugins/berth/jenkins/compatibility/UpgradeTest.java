package io.jenkins.plugins.berth.jenkins.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.diagnosis.OldDataMonitor;
import hudson.model.FreeStyleProject;
import hudson.model.Job;
import hudson.model.Run;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.history.DeploymentAction;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Promises;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.htmlunit.WebResponse;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Starts today's plugin on a home that Berth 0.1.0 was shut down in, as {@link FixtureRecorder} saved it. */
@ExtendWith(SharedJenkins.class)
@Timeout(1200)
class UpgradeTest {
    static final String PASSWORD = "password-of-a-fixture";
    static final String CEPH_KEY = "AQBzZWNyZXQga2V5IG9mIGEgdGVzdCBvbmx5IQ==";

    private static final Path FIXTURE = Promises.RELEASED.resolve("0.1.0/jenkins");
    private static final Map<String, String> MIGRATION_UIDS = new HashMap<>();
    private static SavedJenkins saved;

    private final TestJenkins j;

    UpgradeTest(TestJenkins j) {
        this.j = j;
    }

    @BeforeAll
    static void upgrade(TestJenkins j, @TempDir Path directory) throws Exception {
        saved = new SavedJenkins(directory);
        saved.restoreFrom(FIXTURE);
        cluster()
                .pods()
                .inNamespace(saved.namespace)
                .withLabel("hook", "migrate")
                .list()
                .getItems()
                .forEach(pod -> MIGRATION_UIDS.put(
                        pod.getMetadata().getName(), pod.getMetadata().getUid()));
        j.restartIn(saved.home);
        saved.connect(j);
    }

    @AfterAll
    static void leave(TestJenkins j) throws Exception {
        j.returnHome();
    }

    @Test
    void everyArgumentOpensAndSurvivesItsForm() throws Exception {
        List<String> recorded = Files.readAllLines(FIXTURE.resolve(StoredArguments.FILE)).stream()
                .map(line -> line.replace(SavedJenkins.NAMESPACE, saved.namespace))
                .toList();
        FreeStyleProject job = j.jenkins.getItemByFullName(StoredArguments.JOB, FreeStyleProject.class);
        assertThat(StoredArguments.of(job)).containsAll(recorded);

        j.configRoundtrip(job);
        job.doReload();

        // A form keeps a variable in a number's field as typed, where no getter shows it.
        String variable = "${REVISION}";
        assertThat(StoredArguments.of(job))
                .containsAll(recorded.stream()
                        .filter(line -> !line.endsWith(variable))
                        .toList());
        assertThat(page(job.getUrl() + "configure")).contains(variable);
    }

    @Test
    void jenkinsFindsNothingUnreadable() {
        assertThat(j.jenkins.getAllItems(Job.class)).hasSize(14).allSatisfy(job -> {
            assertThat(job.getBuildByNumber(1) == null).isEqualTo(job.getName().equals(StoredArguments.JOB));
        });

        assertThat(ExtensionList.lookupSingleton(OldDataMonitor.class).getData().values())
                .extracting(problem -> problem.extra)
                .isEmpty();
    }

    @Test
    void finishedBuildsShowWhatTheyDid() throws Exception {
        Run<?, ?> freestyle =
                j.jenkins.getItemByFullName("freestyle", FreeStyleProject.class).getBuildByNumber(1);
        assertThat(page(freestyle.getUrl())).contains("rig", "MongoDB replica set rs0", "Ceph monitors a");
        assertThat(freestyle.getActions(DeploymentAction.class))
                .extracting(DeploymentAction::getAction)
                .containsExactly("INSTALL", "UPGRADE", "ROLLBACK", "UNINSTALL");
        assertThat(freestyle.getEnvironment(j.createTaskListener())).containsEntry("BERTH_ACTION", "uninstall");

        WorkflowRun pipeline = build("finished");
        assertThat(pipeline.getActions(DeploymentAction.class)).hasSize(3);
        String upgrade = pipeline.getUrl()
                + pipeline.getActions(DeploymentAction.class).get(2).getUrlName();
        assertThat(page(upgrade + "/")).contains("first", "second");
        assertThat(page(upgrade + "/manifest.txt")).contains("second");
        assertThat(page("job/finished/helm-releases/api/json?tree=history[revision,status]"))
                .contains("\"revision\":2,\"status\":\"DEPLOYED\"", "\"revision\":1,\"status\":\"SUPERSEDED\"");
        assertThat(page(build("lost-claim").getUrl())).contains("lost the claim on rig");
    }

    @Test
    void aFreestyleJobRunsAgain() throws Exception {
        Run<?, ?> build = j.buildAndAssertSuccess(j.jenkins.getItemByFullName("freestyle", FreeStyleProject.class));

        j.assertLogContains("Claimed rig", build);
        assertThat(build.getEnvironment(j.createTaskListener())).containsKeys("MONGODB_URI", "CEPH_MON_HOST");
        assertThat(page(build.getUrl()
                        + build.getActions(DeploymentAction.class).get(1).getUrlName() + "/manifest.txt"))
                .contains("build 2");
    }

    @Test
    void aClaimIsStillHeldAndThenGoesToItsWaiter() throws Exception {
        WorkflowRun waiter = build("waiting-claim");
        j.waitForMessage("Resuming claimAnsibleHost", waiter);
        j.awaitPage("berth-hosts/", "in-claim #1", "waiting-claim #1");
        j.assertLogNotContains("holds rig", waiter);

        assertThat(proceed("in-claim")).contains("holds rig", "Released rig");

        j.assertLogContains("holds rig", j.assertBuildStatusSuccess(j.waitForCompletion(waiter)));
    }

    @Test
    void aClaimInAClusterIsTakenUpAndReleased() throws Exception {
        j.waitForMessage("Resuming claimAnsibleHost", build("in-cluster-claim"));

        assertThat(proceed("in-cluster-claim")).contains("holds rig", "Released rig");
    }

    @Test
    void blocksKeepTheirSecretsMaskedAndDeleteTheirFiles() throws Exception {
        assertThat(proceed("in-replset")).contains("****").doesNotContain(PASSWORD);
        assertThat(saved.agentRoot.resolve("workspace/in-replset/uri"))
                .content()
                .contains("shop:" + PASSWORD + "@");

        assertThat(proceed("in-mon-endpoint")).contains("key = ****").doesNotContain(CEPH_KEY);
        File temporary =
                saved.agentRoot.resolve("workspace/in-mon-endpoint@tmp").toFile();
        Eventually.value("the keyring to go", temporary::list, files -> files.length == 0);
    }

    @Test
    void aResultInAVariableIsStillThere() throws Exception {
        assertThat(proceed("holding-a-result")).contains("revision 1 of ConfigMap");
    }

    @ParameterizedTest
    @CsvSource({
        "install, 1, new, 1 deployed",
        "upgrade, 2, new, 1 superseded; 2 deployed",
        "rollback, 3, good, 1 superseded; 2 superseded; 3 deployed",
        "uninstall, 1, , ''"
    })
    void anInterruptedOperationFinishesTheSameRevision(String action, int revision, String live, String history)
            throws Exception {
        String name = "mid-" + action;
        WorkflowRun build = build(name);

        Eventually.holds("the end of " + name, () -> {
            openGate(name);
            return !build.isLogUpdated();
        });

        j.assertLogContains("finished " + action + " " + revision, j.assertBuildStatusSuccess(build));
        ConfigMap settings = cluster()
                .configMaps()
                .inNamespace(saved.namespace)
                .withName(name)
                .get();
        assertThat(settings == null ? null : settings.getData().get("message")).isEqualTo(live);
        assertThat(history(name)).isEqualTo(history);
        assertThat(hook(saved.namespace, name + "-migrate").get().getMetadata().getUid())
                .as("the hook that had succeeded")
                .isEqualTo(MIGRATION_UIDS.get(name + "-migrate"));
    }

    static PodResource hook(String namespace, String name) {
        return cluster().pods().inNamespace(namespace).withName(name);
    }

    private static void openGate(String release) {
        try {
            hook(saved.namespace, release + "-gate")
                    .patch(
                            PatchContext.of(PatchType.JSON_MERGE),
                            "{\"metadata\":{\"annotations\":{\"" + TestCluster.SIMULATE + "run-time\":null}}}");
        } catch (KubernetesClientException e) {
            assertThat(e.getCode()).as("a hook that is being made again").isEqualTo(404);
        }
    }

    private static String history(String release) {
        return cluster()
                .secrets()
                .inNamespace(saved.namespace)
                .withLabels(Map.of("owner", "helm", "name", release))
                .list()
                .getItems()
                .stream()
                .map(secret -> secret.getMetadata().getLabels())
                .map(labels -> labels.get("version") + " " + labels.get("status"))
                .sorted()
                .collect(Collectors.joining("; "));
    }

    private static KubernetesClient cluster() {
        return TestCluster.shared().client();
    }

    private WorkflowRun build(String job) {
        return j.jenkins.getItemByFullName(job, WorkflowJob.class).getBuildByNumber(1);
    }

    /** Returns the whole log. */
    private String proceed(String job) throws Exception {
        WorkflowRun build = build(job);
        j.waitForMessage("Ready to run", build);
        j.approve(build);
        return TestJenkins.getLog(j.assertBuildStatusSuccess(j.waitForCompletion(build)));
    }

    private String page(String path) throws Exception {
        WebResponse response = j.browser().goTo(path, null).getWebResponse();
        assertThat(response.getStatusCode()).as(path).isEqualTo(200);
        return response.getContentAsString();
    }
}
