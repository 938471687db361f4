package io.jenkins.plugins.berth.jenkins.release;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Result;
import hudson.model.Run;
import hudson.remoting.Channel;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.history.DeploymentAction;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.util.Map;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedJenkins.class)
class InterruptionTest {
    private static final String GATED =
            """
            def result = helmLikeInstall(shop + [values: [gated: true], rollbackOnFailure: true])
            echo "finished revision ${result.revision}"
            """;

    private final TestJenkins j;
    private final Shop shop;

    InterruptionTest(TestJenkins j) throws IOException {
        this.j = j;
        shop = new Shop(j);
    }

    @Test
    void anAbortStopsTheWorkAndLeavesTheReleaseFreeForTheNextBuild() throws Exception {
        WorkflowRun build = j.begin(shop.onAgent(GATED));
        shop.awaitGate();

        build.doStop();

        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(build));
        assertReleaseIsFree(build);
    }

    @Test
    void anAbortStopsAFreestyleBuildToo() throws Exception {
        HelmLikeInstallStep step = shop.aim(new HelmLikeInstallStep("shop", "shop"));
        step.setValues(Map.of("gated", true));
        FreeStyleProject job = j.createFreeStyleProject(TestCluster.uniqueName());
        job.setAssignedNode(j.agent());
        job.getBuildersList().add(new HelmLikeInstallBuilder(step));
        j.copyToWorkspace(Shop.CHART, job, j.agent(), "shop");
        FreeStyleBuild build = job.scheduleBuild2(0).waitForStart();
        shop.awaitGate();

        build.getExecutor().interrupt();

        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(build));
        assertReleaseIsFree(build);
    }

    @Test
    void aWaitingStepHoldsNoPipelineThread() throws Exception {
        WorkflowRun build = j.begin(
                shop.onAgent("parallel deploy: { " + GATED + " }, other: { input 'go'; echo 'the other branch ran' }"));
        shop.awaitGate();

        j.approve(build);

        j.waitForMessage("the other branch ran", build);
        assertThat(shop.history()).containsExactly("shop 1 pending-install");
        shop.keepGateOpenFor(build);
        j.assertBuildStatusSuccess(build);
    }

    @Test
    void afterARestartTheSameRevisionIsFinishedOnAnAgentAndOnTheBuiltInNode() throws Exception {
        Shop local = new Shop(j);
        WorkflowRun onAgent = j.begin(shop.onAgent(GATED));
        WorkflowRun onBuiltInNode = j.begin(local.onBuiltInNode(GATED));
        String migration = shop.awaitGate();
        String localMigration = local.awaitGate();

        j.restart();

        assertFinishedOnce(shop, j.reloaded(onAgent), migration);
        assertFinishedOnce(local, j.reloaded(onBuiltInNode), localMigration);
    }

    @Test
    void afterAReconnectTheSameRevisionIsFinished() throws Exception {
        WorkflowRun build = j.begin(shop.onAgent(GATED));
        String migration = shop.awaitGate();

        ((Channel) j.agent().getChannel()).close();
        j.waitForMessage("Waiting for agent remote to reconnect", build);
        j.agent();

        assertFinishedOnce(shop, build, migration);
    }

    private void assertFinishedOnce(Shop resumed, WorkflowRun build, String migration) throws Exception {
        j.waitForMessage("Resuming helmLikeInstall", build);
        resumed.keepGateOpenFor(build);
        j.assertBuildStatusSuccess(build);
        j.assertLogContains("finished revision 1", build);
        assertThat(build.getActions(DeploymentAction.class)).hasSize(1);
        assertThat(resumed.history()).containsExactly("shop 1 deployed");
        assertThat(resumed.migrationUid()).as("the hook that had succeeded").isEqualTo(migration);
    }

    private void assertReleaseIsFree(Run<?, ?> aborted) throws Exception {
        assertThat(aborted.getActions(DeploymentAction.class)).hasSize(1);
        assertThat(shop.history()).containsExactly("shop 1 failed");
        assertThat(shop.cluster
                        .client()
                        .leases()
                        .inNamespace(shop.namespace)
                        .list()
                        .getItems())
                .isEmpty();
        WorkflowRun next = j.begin(shop.onAgent("helmLikeInstall(shop + [values: [gated: false]])"));
        // It first waits for the hook that the aborted build left running.
        shop.keepGateOpenFor(next);
        j.assertBuildStatusSuccess(next);
        assertThat(shop.history()).endsWith("shop 2 deployed");
    }
}
