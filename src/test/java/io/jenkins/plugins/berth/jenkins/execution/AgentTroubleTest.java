package io.jenkins.plugins.berth.jenkins.execution;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Node;
import hudson.slaves.DumbSlave;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import jenkins.security.MasterToSlaveCallable;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.JenkinsRule;

/** Agents that hang or go away, and steps that wait. */
@ExtendWith(SharedJenkins.class)
@Timeout(300)
class AgentTroubleTest {

    private final TestJenkins j;
    private final String claim =
            "claimAnsibleHost(inventoryText: 'rig ansible_user=u', pool: '" + TestCluster.uniqueName() + "')";
    private final String target;

    AgentTroubleTest(TestJenkins j) throws IOException {
        this.j = j;
        target = "credentialsId: '" + j.clusterCredentials() + "', namespace: '"
                + TestCluster.shared().newNamespace() + "'";
    }

    @Test
    void blocksThatCleanUpOnAHungAgentHoldNoOtherBranchUp() throws Exception {
        long agent = j.agent().getChannel().call(new ProcessId());
        WorkflowRun build = j.begin(j.pipeline(
                """
                def inside = 0, ended = 0, hung = false
                def body = { inside++; waitUntil(quiet: true) { hung }; ended++ }
                parallel claim: { node('remote') { %s { body() } } },
                    binding: { node('remote') { withMonEndpoint(mons: 'a', %s) { body() } } },
                    other: {
                      waitUntil(quiet: true) { inside == 2 }
                      input 'Hang?'
                      hung = true
                      waitUntil(quiet: true) { ended == 2 }
                      echo 'the other branch ran'
                    }"""
                        .formatted(claim, target)));
        j.waitForMessage("Hang?", build);

        signal("STOP", agent);
        try {
            j.approve(build);
            j.waitForMessage("the other branch ran", build);
            assertThat(JenkinsRule.getLog(build)).doesNotContain("Warning", "Released");
        } finally {
            signal("CONT", agent);
        }

        j.assertBuildStatusSuccess(j.waitForCompletion(build));
        j.assertLogContains("Released rig", build);
    }

    @Test
    void claimsHoldNoThreadWhileTheyWaitOrHold() throws Exception {
        WorkflowRun build = j.begin(j.pipeline(
                """
                def held = false, waiters = [:]
                for (n in ['a', 'b', 'c', 'd']) { waiters[n] = { waitUntil(quiet: true) { held }; %s { echo 'got it' } } }
                node { parallel(waiters + [holder: { %s { held = true; input 'Hold?' } }]) }
                """
                        .formatted(claim, claim)));
        Eventually.value("four waiters", () -> logOf(build), log -> log.split("Waiting for a host", -1).length > 4);

        Eventually.holds("every thread to leave the steps", () -> Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .noneMatch(frame ->
                        frame.getClassName().matches(".*berth.jenkins.(hosts\\..*|execution.AgentExecution)")));

        j.approve(build);
        j.assertBuildStatusSuccess(j.waitForCompletion(build));
        assertThat(logOf(build).lines().filter(line -> line.endsWith("got it"))).hasSize(4);
    }

    @Test
    void retryRecognisesAnAgentThatDoesNotComeBack(@TempDir Path folder) throws Exception {
        String patience = "io.jenkins.plugins.berth.reconnectSeconds";
        DumbSlave lost = new DumbSlave(TestCluster.uniqueName(), folder.toString(), j.createComputerLauncher(null));
        lost.setNumExecutors(2);
        lost.setMode(Node.Mode.EXCLUSIVE);
        lost.setRetentionStrategy(RetentionStrategy.NOOP);
        j.jenkins.addNode(lost);
        j.waitOnline(lost);
        String shared = claim.replace(")", ", " + target + ")");
        WorkflowRun build = j.begin(j.pipeline(
                """
                def held = false
                def retried = { name, steps ->
                  def tries = 0
                  retry(count: 2, conditions: [agent()]) {
                    if (tries++ == 0) { node('%s') { steps() } } else { echo "$name tried again" }
                  }
                }
                parallel holder: { retried('holder') { %s { held = true; input 'Hold?' } } },
                    waiter: { retried('waiter') { waitUntil(quiet: true) { held }; %s { echo 'got it' } } }
                """
                        .formatted(lost.getNodeName(), shared, shared)));
        j.waitForMessage("Waiting for a host", build);

        System.setProperty(patience, "1");
        try {
            lost.getChannel().close();
            j.assertBuildStatusSuccess(j.waitForCompletion(build));
        } finally {
            System.clearProperty(patience);
            j.jenkins.removeNode(lost);
        }

        assertThat(logOf(build)).contains("did not reconnect", "holder tried again", "waiter tried again");
    }

    private static void signal(String name, long process) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process)
                        .start()
                        .waitFor())
                .isZero();
    }

    private static String logOf(WorkflowRun build) {
        try {
            return JenkinsRule.getLog(build);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class ProcessId extends MasterToSlaveCallable<Long, IOException> {

        private static final long serialVersionUID = 1L;

        @Override
        public Long call() {
            return ProcessHandle.current().pid();
        }
    }
}
