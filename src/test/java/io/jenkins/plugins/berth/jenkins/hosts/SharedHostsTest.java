package io.jenkins.plugins.berth.jenkins.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;

/** No host is used twice, and none is left out. */
@ExtendWith(SharedJenkins.class)
@Timeout(240)
class SharedHostsTest {
    private TestJenkins j;
    private Rig rig;

    @BeforeEach
    void setUp(TestJenkins jenkins) throws IOException {
        j = jenkins;
        rig = new Rig(j);
    }

    @Test
    void batchesRunInOrderUntilOneFails() throws Exception {
        WorkflowRun build = j.waitForCompletion(
                rig.begin(
                        """
                node {
                  writeFile file: 'ansible.cfg', text: '[defaults]\\ninventory = hosts.ini\\nremote_user = deploy'
                  writeFile file: 'hosts.ini', text: 'db[1:2]'
                  claimAnsibleHost(all: true) { echo "as $BERTH_HOST_USER on $BERTH_HOSTS" }
                  claimAnsibleHost(RIG) {}
                  claimAnsibleHost(RIG, all: true, batch: 1) { if (env.BERTH_HOSTS == 'web2') { error 'broken' } }
                }"""));

        j.assertBuildStatus(Result.FAILURE, build);
        assertThat(JenkinsRule.getLog(build))
                .containsSubsequence(
                        "as deploy on db1,db2",
                        "Done: db1, db2.",
                        "(1 of 3 matching hosts)",
                        "Claimed web1 (batch 1 of 3)",
                        "Released web1",
                        "Claimed web2 (batch 2 of 3)",
                        "Stopped at web2 (batch 2 of 3). Done: web1. Not started: web3.")
                .doesNotContain("Resuming");
        assertThat(rig.claims()).isEmpty();
    }

    @Test
    void anAbortWhileALaterBatchWaitsSaysWhatIsDone() throws Exception {
        WorkflowRun holder =
                j.waitForMessage("Hold?", rig.begin("node { claimAnsibleHost(RIG, hosts: 'web3') { input 'Hold?' } }"));
        WorkflowRun build = j.waitForMessage(
                "web3 is held by", rig.begin("node { claimAnsibleHost(RIG, all: true, batch: 2) {} }"));

        build.doStop();

        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(build));
        j.assertLogContains("Done: web1, web2. Not started: none.", build);
        assertThat(rig.claims()).hasSize(1);
        rig.finish(holder);
    }

    @Test
    void branchesInsideAClaimGetDifferentHostsOfIt() throws Exception {
        j.assertBuildStatusSuccess(
                j.waitForCompletion(
                        rig.begin(
                                """
                node {
                  claimAnsibleHost(RIG, hosts: 'web1,web2', count: 2) {
                    claimAnsibleHost(RIG, hosts: 'web1', timeout: '0') { assert env.BERTH_HOSTS == 'web1' }
                    def got = []
                    def branch = { claimAnsibleHost(RIG) { got.add(env.BERTH_HOST); waitUntil(quiet: true) { got.size() == 2 } } }
                    parallel a: branch, b: branch
                    assert got.contains('web1') && got.contains('web2')
                  }
                }""")));
    }

    @Test
    void aReleasedBlockThatGoesOnKeepsItsHostAndAReleasedWaiterIsAborted() throws Exception {
        j.agent();
        j.jenkins.setNodes(j.jenkins.getNodes());
        for (String node : List.of("", TestJenkins.AGENT)) {
            WorkflowRun stubborn = j.waitForMessage(
                    "Hold?",
                    rig.begin(
                            "node('" + node
                                    + "') { claimAnsibleHost(RIG, hosts: 'web1') { try { input 'Hold?' } catch (e) {}; input 'Still?' } }"));
            WorkflowRun dismissed = rig.waiting(node);
            WorkflowRun next = rig.waiting(node);

            rig.release(1);
            j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(dismissed));
            j.assertLogContains(
                    "lost its place in the queue for a host of \"web1\": it was released by anonymous", dismissed);
            rig.release(0);
            j.waitForMessage("Still?", stubborn);
            j.waitForMessage("which was told to stop", next);

            assertThat(rig.shown().holders())
                    .extracting(HostPoolsPage.Row::state)
                    .containsExactly("releasing");
            j.assertLogNotContains("Claimed", next);
            j.approve(stubborn);
            j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(stubborn));
            rig.finish(next);
            rig.useCluster(j.clusterCredentials());
        }
    }

    @Test
    void aBlockThatHasLostItsHostIsStoppedUntilItEnds() throws Exception {
        rig.useCluster(j.clusterCredentials());
        WorkflowRun stubborn = j.waitForMessage(
                "Hold?", rig.begin("node { claimAnsibleHost(RIG) { catchError { input 'Hold?' }; sleep 600 } }"));

        TestCluster.shared().client().leases().inNamespace(rig.namespace()).delete();

        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(stubborn));
    }

    @Test
    void theTextOfAnInventoryIsNotSavedWithTheBuild() throws Exception {
        WorkflowRun build = j.waitForMessage(
                "Hold?",
                rig.begin(
                        "node { claimAnsibleHost(inventoryText: 'a ansible_user=u ansible_password=' + '2retnuh'.reverse(), pool: '"
                                + rig.pool + "') { input 'Hold?' } }"));
        Eventually.holds("the program to be saved", () -> new File(build.getRootDir(), "program.dat").exists());
        rig.finish(build);

        assertThat(TestJenkins.everythingSavedOf(build))
                .contains(rig.pool, "MASKED_VALUE")
                .doesNotContain("hunter2");
    }
}
